package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.InstanceView;
import dev.detent.Option;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.step.Interpreter;
import dev.detent.jdbc.DurableRuntime;
import dev.detent.jdbc.StoreQueries;
import dev.detent.jdbc.StoreTransaction;
import dev.detent.jdbc.WorkflowStore;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link WorkflowStore}, which assembles the parts of one workflow in an engine. */
final class JdbcStore<S, E, C> extends BlockingCalls<S, E, C> implements WorkflowStore<S, E, C> {
    /** A purge commits after this many instances, so that it keeps no lock for long. */
    private static final int PURGED_AT_ONCE = 500;

    final PolledWorkflow polled;
    private final StoreRuntime<S, E, C> runtime;
    private final Consumer<JdbcStore<?, ?, ?>> closing;

    JdbcStore(
            StoreCore<S, E, C> core,
            @Nullable Function<String, ? extends C> loader,
            Consumer<JdbcStore<?, ?, ?>> closing) {
        super(core, new DirectRepository(core.database, core.tables), loader != null ? loader : id -> null);
        this.closing = closing;
        StoreThreads threads = core.engine.threads;
        InstanceRepository grouped =
                new GroupCommitRepository(new DirectRepository(core.database, core.tables), threads);
        CallEnvironment<C> environment = new CallEnvironment<>(
                grouped, requireNonNullElse(core.engine.settings.executor(), threads.steps()), contexts);
        runtime = new StoreRuntime<>(core, environment, this::close);
        polled = new PolledWorkflow(core, new WorkItemExecutor<>(core, environment, threads));
    }

    @Override
    void schedule(StoreCall<S, E, C, ?> call) {
        core.callQueues.post(call, Integer.MAX_VALUE);
    }

    @Override
    public Optional<InstanceView<S, C>> find(String id) {
        var lookup = new InstanceReader.Lookup(SqlText.name("the id", id), null);
        return core.database
                .read(sql -> core.tables.reader().load(sql, List.of(lookup)))
                .get(0)
                .row()
                .map(row -> core.restoreInstance(id, row.snapshot(), contexts));
    }

    @Override
    public List<Option<E>> options(String id) {
        return call(StoreRequest.question(id, Interpreter::options));
    }

    @Override
    public StoreTransaction<S, E> within(Connection connection) {
        return new JoinedTransaction<>(core, repositoryOn(connection), contexts);
    }

    @Override
    public StoreTransaction<S, E> within(Connection connection, Function<String, ? extends C> loader) {
        return new JoinedTransaction<>(core, repositoryOn(connection), requireNonNull(loader, "contexts"));
    }

    private JoinedTransactionRepository repositoryOn(Connection connection) {
        return new JoinedTransactionRepository(core.database.join(connection), core.tables, new ArrayDeque<>());
    }

    @Override
    public DurableRuntime<S, E, C> async() {
        return runtime;
    }

    @Override
    public StoreQueries<S> queries() {
        return new WorkflowQueries<>(core, core.instanceQueries);
    }

    @Override
    public void runDueWork() {
        core.engine.runDueWork(polled::equals);
    }

    @Override
    public int retryParked(String id) {
        SqlText.name("the id", id);
        int retried = core.database.write(sql -> core.work.unpark(sql, id, core.now()));
        core.wakeSignal.signal();
        return retried;
    }

    @Override
    public long purge(Duration finishedFor) {
        long finishedBy = core.now()
                - DurationChecks.notNegative("finishedFor", finishedFor).toMillis();
        long purged = 0;
        for (int last = PURGED_AT_ONCE; last == PURGED_AT_ONCE; purged += last) {
            last = core.database.write(sql -> core.tables.purge(sql, finishedBy, PURGED_AT_ONCE));
        }
        return purged;
    }

    @Override
    public void close() {
        closing.accept(this);
    }

    /** Fails the calls and the waits that are left when closing has waited long enough. */
    void cutOffTheRest() {
        core.callQueues.cutOffTheRest();
        core.stateWaiters.failAll(id -> core.undelivered(UndeliveredException.Why.CLOSED, id));
    }
}
