package dev.detent.spring.autoconfigure;

import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The application's data source, as the stores use it. It gives the connection of the thread's transaction, so that a
 * query sees what that transaction has written.
 */
final class StoreDataSource extends TransactionAwareDataSourceProxy {
    /**
     * The data sources to which a transaction's connection may be bound, innermost first. Only a transaction-aware
     * proxy gives the bound connection of its target. Any other wrapper would take a new one.
     */
    private final Deque<DataSource> keys = new ArrayDeque<>();

    StoreDataSource(DataSource given) {
        super(given);
        keys.add(given);
        for (DataSource source = given; source instanceof DelegatingDataSource outer; ) {
            source = outer.getTargetDataSource();
            if (outer instanceof TransactionAwareDataSourceProxy && source != null) {
                keys.addFirst(source);
            }
        }
    }

    private DataSource pool() {
        return keys.stream()
                .filter(TransactionSynchronizationManager::hasResource)
                .findFirst()
                .orElse(keys.getLast());
    }

    /** Returns what this thread's transaction keeps for the data source. */
    Optional<ConnectionHolder> holder() {
        return TransactionSynchronizationManager.getResource(pool()) instanceof ConnectionHolder holder
                ? Optional.of(holder)
                : Optional.empty();
    }

    /** Returns the connection of this thread's transaction, which must not be closed. */
    Connection boundConnection() {
        return DataSourceUtils.getConnection(pool());
    }

    /**
     * Returns a connection. In {@code afterCompletion}, the transaction's connection is still bound to the thread, and
     * spares the pool a second one. Spring lifts the read-only mode and the time-out only later, so with either of
     * those a second connection is needed.
     */
    @Override
    public Connection getConnection() throws SQLException {
        if (TransactionSynchronizationManager.isSynchronizationActive()
                || !TransactionPhases.isTooLateToJoin(this)
                || !isBoundConnectionRestricted()) {
            return super.getConnection();
        }
        releaseWriteLock();
        boolean isReadOnly = TransactionSynchronizationManager.isCurrentTransactionReadOnly();
        // A data source may choose a replica by this flag, and a lazy one does so when the connection is first used.
        TransactionSynchronizationManager.setCurrentTransactionReadOnly(false);
        try {
            Connection second = pool().getConnection();
            try {
                second.getMetaData();
                return second;
            } catch (SQLException | RuntimeException failure) {
                try (second) {
                    throw failure;
                }
            }
        } finally {
            TransactionSynchronizationManager.setCurrentTransactionReadOnly(isReadOnly);
        }
    }

    /** Asks the connection, because a transaction that begins in {@code afterCompletion} resets the thread's flags. */
    private boolean isBoundConnectionRestricted() throws SQLException {
        ConnectionHolder holder = holder().orElse(null);
        return holder != null && (holder.hasTimeout() || holder.getConnection().isReadOnly());
    }

    /**
     * Frees the connection of a transaction that has ended of its lock. SQLite's driver begins the next transaction as
     * it ends one, and in the mode IMMEDIATE that blocks all writers.
     */
    void releaseWriteLock() {
        try {
            Connection ended = holder().map(ConnectionHolder::getConnection).orElse(null);
            if (ended != null && ended.getMetaData().getDatabaseProductName().equals("SQLite")) {
                ended.setAutoCommit(true);
            }
        } catch (SQLException failure) {
            throw new StoreException("the connection of a transaction that has ended cannot be used", failure);
        }
    }
}
