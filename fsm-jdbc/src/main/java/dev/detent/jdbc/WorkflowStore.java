package dev.detent.jdbc;

import dev.detent.InstanceView;
import dev.detent.Option;
import dev.detent.Workflow;
import dev.detent.internal.store.StoreBuilder;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the instances of one workflow in SQLite, PostgreSQL, MySQL or MariaDB. Each step is committed before its
 * caller, the listeners or the meters are told of it. Any number of stores, on any number of nodes, may share a
 * database. Thread-safe.
 *
 * <pre>{@code
 * try (var store = WorkflowStore.builder(orders, pool).contexts(repository::find).outbox(bus::publish).build()) {
 *     store.start("order-17");
 *     store.fireOnce("order-17", request.id(), PAY).orThrow();
 * }
 * }</pre>
 *
 * <p>One store's calls for an id run one at a time. A step that may run a Java action first locks its instance, so two
 * nodes do not both run the action. Only a crash, a failed commit or a pause that outlasts the lock makes an action run
 * again, or run for a step that is never committed. Side effects, such as charging a card, are still safest in a task
 * or a message.
 *
 * <p>A store from {@link #builder} has a poller and threads of its own. The stores of a {@link WorkflowEngine} share
 * them.
 */
public interface WorkflowStore<S, E, C> extends StoreCalls<S, E>, AutoCloseable {
    /**
     * Returns a builder for a store on the data source, which should be a pool. If the data source hands out a
     * connection that is in the application's transaction, reads run in that transaction and writes are refused; use
     * {@link #within} to write in such a transaction.
     */
    static <S, E, C> Builder<S, E, C> builder(Workflow<S, E, C> workflow, DataSource dataSource) {
        return new StoreBuilder<>(workflow, dataSource);
    }

    /** Returns the instance as it was last committed, if it exists. Nothing is written, and no due step is taken. */
    Optional<InstanceView<S, C>> find(String id);

    /** Returns, for each event that the state takes, whether it would be applied now. Guards run; actions do not. */
    List<Option<E>> options(String id);

    /** Returns the instance's options for a payload, as {@link dev.detent.Instance#options(Object)} does. */
    List<Option<E>> options(String id, @Nullable Object payload);

    /**
     * Returns an object whose calls are part of the connection's transaction.
     *
     * @throws IllegalArgumentException if the connection is in auto-commit mode
     */
    StoreTransaction<S, E> within(Connection connection);

    /**
     * Joins the connection's transaction as {@link #within(Connection)} does, with a loader of contexts that can see
     * what the transaction has written.
     */
    StoreTransaction<S, E> within(Connection connection, Function<String, ? extends C> contexts);

    /** Returns the async runtime of this store, which uses group commit. Closing either one closes both. */
    DurableRuntime<S, E, C> async();

    /**
     * Returns the store of a child workflow, or of a further descendant. Unless that workflow was registered by itself,
     * its store has this store's settings, and closes with this store. {@link InstanceView#children()} gives the ids.
     *
     * @throws IllegalArgumentException if the workflow is not below this store's
     */
    <T, U, V> WorkflowStore<T, U, V> child(Workflow<T, U, V> workflow);

    /** Returns the queries that find instances, and read their journal and parked work. */
    StoreQueries<S> queries();

    /**
     * Runs the due timers, tasks and messages of this workflow and of its children, and those that they lead to, and
     * waits for them. The workers do the same in the background; this method is for tests and batch jobs.
     */
    void runDueWork();

    /** Has an instance's parked work tried again at once, and returns the number of items. A task keeps its key. */
    int retryParked(String id);

    /**
     * Returns the actions with which an operator repairs instances. Each is written to the journal with the actor and
     * the reason.
     *
     * @throws IllegalArgumentException if the actor or the reason is blank
     */
    Operator<S> operator(String actor, String reason);

    /**
     * Deletes the instances that finished at least this long ago, with their history and idempotency keys, and returns
     * their number. An instance that still has a message to deliver, or a task or an undo to run, is kept, which is
     * logged. The finished children of the workflow are purged too, each before its parent.
     */
    long purge(Duration finishedFor);

    /**
     * Stops claiming work and refuses new calls. Waits for the work and the calls that have begun, and after the close
     * time-out fails the calls that are left. The data source stays open, and the other stores of an engine keep
     * running.
     */
    @Override
    void close();

    /** The settings of a store. Not thread-safe. */
    interface Builder<S, E, C> {
        /** Sets the loader of an id's context, which a workflow with a context needs. It runs for each call. */
        Builder<S, E, C> contexts(Function<String, ? extends C> loader);

        /**
         * Sets the outbox that gets emitted messages. A store without an outbox leaves the messages in the database,
         * for a store that has one.
         */
        Builder<S, E, C> outbox(Outbox outbox);

        /** Sets the executor for the steps of async calls and workers. The store never shuts the executor down. */
        Builder<S, E, C> executor(Executor executor);

        /** Sets how often a step is taken again after another node has written first; 10 by default. */
        Builder<S, E, C> conflictRetries(int retries);

        /** Sets how many async calls may wait for one id, beside the one that is running; 1,000 by default. */
        Builder<S, E, C> mailboxCapacity(int capacity);

        /**
         * Fails a step whose async action has not ended in this time; 30 seconds by default.
         */
        Builder<S, E, C> actionTimeout(Duration timeout);

        /** Sets how long {@link WorkflowStore#close()} waits; 30 seconds by default. */
        Builder<S, E, C> closeTimeout(Duration timeout);

        /** Leaves timers, tasks and messages to other nodes, or to {@link WorkflowStore#runDueWork()}. */
        Builder<S, E, C> withoutWorkers();

        /**
         * Creates and changes no table, for a schema that a tool such as Flyway manages. Building then fails unless the
         * schema is up to date.
         */
        Builder<S, E, C> withoutMigration();

        /** Sets how many timers, how many tasks and how many messages this node works on at once; 16 by default. */
        Builder<S, E, C> concurrency(int items);

        /** Sets how often the database is asked for what has come due; every second by default. */
        Builder<S, E, C> pollInterval(Duration interval);

        /** Sets how long work stays claimed after its node has died; 30 seconds by default. */
        Builder<S, E, C> lease(Duration lease);

        /** Sets after how many tries an item of work is parked, which raises an alarm; 10 by default. */
        Builder<S, E, C> parkAfter(int tries);

        /** Sets how long a call waits for an instance that is locked; 15 seconds by default. */
        Builder<S, E, C> lockTimeout(Duration timeout);

        /**
         * Has the workers delete journal entries of this age. By default an entry lasts until its instance is purged.
         */
        Builder<S, E, C> journalRetention(Duration age);

        /** Has the workers delete idempotency keys of this age. By default a key lasts until its instance is purged. */
        Builder<S, E, C> keyRetention(Duration age);

        /**
         * Creates the tables if they are missing, and starts the workers.
         *
         * @throws IllegalStateException if the workflow has a context and no loader was set, or if its states, data,
         *     timers or tasks have changed and its version has not
         * @throws StoreException if the database cannot be reached, is in memory, or has the schema of a newer Detent
         */
        WorkflowStore<S, E, C> build();
    }
}
