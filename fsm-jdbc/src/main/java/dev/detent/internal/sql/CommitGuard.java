package dev.detent.internal.sql;

import dev.detent.internal.sql.dialect.Dialect;
import dev.detent.jdbc.ManagedTransactions;
import java.sql.SQLException;

/**
 * Throws if a framework's commit of a caller's transaction would be a silent rollback. The guards of all calls in one
 * transaction are equal, so the framework needs to run only one of them. A step's own transaction, whose commit the
 * store makes, uses {@link CallersTransaction#guardCommit} instead.
 */
record CommitGuard(ManagedTransactions.Transaction transaction, Dialect dialect) implements Runnable {
    @Override
    public void run() {
        try {
            Runnable restoreDriver = dialect.guardCommit(transaction.connection());
            transaction.afterCompletion(restoreDriver);
        } catch (SQLException failure) {
            throw CallersTransaction.lost(dialect.redact(failure));
        }
    }
}
