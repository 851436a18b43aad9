package dev.detent.jdbc;

import java.sql.SQLException;

/**
 * Calls whose writes commit or roll back with the caller's own transaction. Each call locks its instance until the
 * transaction ends. Not thread-safe.
 *
 * <pre>{@code
 * var transaction = store.within(connection);
 * insertPayment(connection, payment);
 * transaction.fire("order-17", PAY).orThrow();
 * transaction.commit();
 * }</pre>
 *
 * <p>Timers, tasks and the outbox follow the commit, whoever makes it. Listeners and meters are told of the steps only
 * through {@link #commit()} or {@link #afterCommit()}. They never hear of a step that was
 * rolled back, and a warning is logged if committed steps go unreported.
 *
 * <p>Half of a step is never committed. If a failed write leaves no other way to ensure that, the transaction is rolled
 * back and its connection is closed.
 */
public interface StoreTransaction<S, E> extends StoreCalls<S, E> {
    /** Commits the connection, and then does {@link #afterCommit()}. */
    void commit() throws SQLException;

    /** Tells listeners and meters of the steps. Call it once a transaction manager has committed the connection. */
    void afterCommit();
}
