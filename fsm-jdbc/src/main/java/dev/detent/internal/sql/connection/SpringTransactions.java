package dev.detent.internal.sql.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/**
 * Recognises the connection of this thread's Spring transaction, as a {@code TransactionAwareDataSourceProxy} hands it
 * out. The database cannot reveal that transaction before the transaction's first statement.
 */
public record SpringTransactions(OptionalClass proxy, OptionalClass holder, OptionalClass synchronization) {
    /** Returns nothing if the application does not use Spring's JDBC support. */
    public static Optional<SpringTransactions> find(Connection sample) {
        return OptionalClass.find("org.springframework.jdbc.datasource.ConnectionProxy", sample)
                .flatMap(proxy -> OptionalClass.find("org.springframework.jdbc.datasource.ConnectionHolder", sample)
                        .flatMap(holder -> OptionalClass.find(
                                        "org.springframework.transaction.support.TransactionSynchronizationManager",
                                        sample)
                                .map(synchronization -> new SpringTransactions(proxy, holder, synchronization))));
    }

    /**
     * Returns whether the connection belongs to this thread's Spring transaction. Spring still calls a transaction
     * active while it announces the completion, for example to a {@code TransactionalEventListener}. Synchronization
     * has ended by then, so both are checked.
     */
    public boolean ownsConnection(Connection connection) throws SQLException {
        if (!(Boolean) synchronization.get(null, "isActualTransactionActive")
                || !(Boolean) synchronization.get(null, "isSynchronizationActive")) {
            return false;
        }
        Object handle = Wrappers.unwrap(connection, proxy.type).orElse(null);
        if (handle == null) {
            return false;
        }
        Object target = proxy.get(handle, "getTargetConnection");
        for (Object resource : ((Map<?, ?>) synchronization.get(null, "getResourceMap")).values()) {
            if (holder.type.isInstance(resource)
                    && holder.call(resource, "getConnectionHandle") != null
                    && holder.get(resource, "getConnection").equals(target)) {
                return true;
            }
        }
        return false;
    }
}
