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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link WorkflowStore}, which assembles a store's parts and closes them in order. */
final class JdbcStore<S, E, C> extends BlockingCalls<S, E, C> implements WorkflowStore<S, E, C> {
    /** A purge commits after this many instances, so that it keeps no lock for long. */
    private static final int PURGED_AT_ONCE = 500;

    private final StoreThreads threads = new StoreThreads();
    private final StoreRuntime<S, E, C> runtime;
    private final WorkPoller workers;

    JdbcStore(StoreCore<S, E, C> core, @Nullable Function<String, ? extends C> loader) {
        super(core, new DirectRepository(core.database, core.tables), loader != null ? loader : id -> null);
        InstanceRepository grouped =
                new GroupCommitRepository(new DirectRepository(core.database, core.tables), threads);
        CallEnvironment<C> environment =
                new CallEnvironment<>(grouped, requireNonNullElse(core.settings.executor(), threads.steps()), contexts);
        runtime = new StoreRuntime<>(core, environment, this::close);
        workers = new WorkPoller(core, new WorkItemExecutor<>(core, environment, threads));
        if (core.settings.hasWorkers()) {
            threads.execute(workers::runUntilStopped);
        }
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
        if (isInOwnStep()) {
            throw new IllegalStateException("runDueWork() cannot be called from a step, as it may have to wait for it");
        }
        workers.runUntilIdle();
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
        core.callQueues.refuseNewCalls();
        if (isInOwnStep()) {
            threads.execute(this::drain);
        } else {
            drain();
        }
    }

    private boolean isInOwnStep() {
        return StoreCall.isWithin(call -> call.core.equals(core));
    }

    private void drain() {
        long deadline = System.nanoTime() + core.settings.closeTimeout().toNanos();
        try {
            workers.stop(deadline);
            core.callQueues.drain(deadline);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        core.callQueues.cutOffTheRest();
        core.stateWaiters.failAll(id -> core.undelivered(UndeliveredException.Why.CLOSED, id));
        threads.close();
    }
}
