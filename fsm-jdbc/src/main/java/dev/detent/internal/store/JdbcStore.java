package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.InstanceView;
import dev.detent.Option;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.repository.DirectRepository;
import dev.detent.internal.repository.GroupCommitRepository;
import dev.detent.internal.repository.InstanceRepository;
import dev.detent.internal.repository.JoinedTransactionRepository;
import dev.detent.internal.repository.PendingReports;
import dev.detent.internal.repository.UnreportedSteps;
import dev.detent.internal.settings.DurationChecks;
import dev.detent.internal.sql.CallersTransaction;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.InstanceTables;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.threads.StoreThreads;
import dev.detent.internal.version.VersionRecord;
import dev.detent.jdbc.DurableRuntime;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.ManagedTransactions;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.StoreQueries;
import dev.detent.jdbc.StoreTransaction;
import dev.detent.jdbc.WorkflowStore;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The implementation of {@link WorkflowStore}, which assembles the parts of one workflow in an engine. */
final class JdbcStore<S, E, C> extends BlockingCalls<S, E, C> implements WorkflowStore<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    /** A purge commits after this many instances, so that it keeps no lock for long. */
    private static final int PURGED_AT_ONCE = 500;

    private static final String RETRY = "(retry)";

    final PolledWorkflow polled;
    final Maintenance maintenance;
    private final UnreportedSteps unreported;
    private final StoreRuntime<S, E, C> runtime;
    private final Consumer<JdbcStore<?, ?, ?>> closing;

    JdbcStore(
            StoreCore<S, E, C> core,
            VersionRecord version,
            @Nullable Function<String, ? extends C> loader,
            Consumer<JdbcStore<?, ?, ?>> closing) {
        super(core, new DirectRepository(core.database, core.tables), loader != null ? loader : id -> null);
        this.closing = closing;
        StoreThreads threads = core.engine.threads;
        InstanceRepository grouped = new GroupCommitRepository(
                new DirectRepository(core.database, core.tables), threads, core.engine.settings.executor() == null);
        CallEnvironment<C> environment = new CallEnvironment<>(
                grouped, requireNonNullElse(core.engine.settings.executor(), threads.steps()), contexts);
        runtime = new StoreRuntime<>(core, environment, this);
        polled = new PolledWorkflow(core, new WorkItemExecutor<>(core, environment, threads));
        maintenance = new Maintenance(core, version, new UpgradeSweep<>(core, environment));
        unreported = new UnreportedSteps(core.database, core.tables.journal, threads, core.reporter.hasObservers());
    }

    @Override
    void schedule(StoreCall<S, E, C, ?> call) {
        core.callQueues.post(call, Integer.MAX_VALUE);
    }

    /** Runs the call in this thread's managed transaction, if it is in one. */
    @Override
    <R> R call(StoreRequest<S, E, C, R> request) {
        ManagedTransactions transactions = core.engine.settings.transactions();
        return transactions == null
                ? super.call(request)
                : transactions.aroundCall(() -> {
                    Optional<ManagedTransactions.Transaction> current = transactions.current();
                    return current.isPresent() ? callIn(current.get(), request) : super.call(request);
                });
    }

    private <R> R callIn(ManagedTransactions.Transaction current, StoreRequest<S, E, C, R> request) {
        if (current.isReadOnly() && request.mayWrite()) {
            // Not every database refuses the write, and the framework would not save what the actions change.
            throw new StoreException(
                    core.describe(request.id()) + " cannot be changed in a read-only transaction", null);
        }
        var joined = new JoinedTransaction<>(core, repositoryOn(core.database.join(current)), contexts);
        current.afterCompletion(joined::afterCommit);
        try {
            return joined.call(request);
        } catch (StepFailedException | StoreException | CancellationException | Error failure) {
            // The step's actions may have written, and a caller who catches this must not commit that.
            current.setRollbackOnly();
            throw failure;
        }
    }

    @Override
    public Optional<InstanceView<S, C>> find(String id) {
        return core.instanceQueries
                .row(core.table.name(), id)
                .map(row -> core.withContext(id, core.restore(row), contexts));
    }

    @Override
    public List<Option<E>> options(String id) {
        return options(id, null);
    }

    @Override
    public List<Option<E>> options(String id, @Nullable Object payload) {
        ManagedTransactions transactions = core.engine.settings.transactions();
        if (transactions == null || !core.loadsContextInTransaction()) {
            return call(StoreRequest.options(id, payload));
        }
        return transactions.aroundCall(() -> {
            // As in a step, the guards may read the context lazily. Nothing that they change is kept.
            ManagedTransactions.NewTransaction own = transactions.current().isPresent() ? null : transactions.begin();
            try {
                return call(StoreRequest.options(id, payload));
            } finally {
                if (own != null) {
                    own.rollBack();
                }
            }
        });
    }

    @Override
    public StoreTransaction<S, E> within(Connection connection) {
        return new JoinedTransaction<>(core, repositoryOn(core.database.join(connection)), contexts);
    }

    @Override
    public StoreTransaction<S, E> within(Connection connection, Function<String, ? extends C> loader) {
        return new JoinedTransaction<>(
                core, repositoryOn(core.database.join(connection)), requireNonNull(loader, "contexts"));
    }

    private JoinedTransactionRepository repositoryOn(CallersTransaction transaction) {
        return new JoinedTransactionRepository(
                transaction,
                core.tables,
                new PendingReports(core.tables.journal, unreported),
                core.linked.clock(),
                core.hasActions);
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
        core.engine.runDueWork(core.engine.withDescendants(this));
    }

    @Override
    @SuppressWarnings("unchecked") // The types have been compared.
    public <T, U, V> WorkflowStore<T, U, V> child(Workflow<T, U, V> workflow) {
        JdbcStore<?, ?, ?> store = core.engine.withDescendants(this).stream()
                .skip(1)
                .filter(own -> own.core.table.name().equals(workflow.name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(quote(core.table.name()) + " has no child workflow "
                        + quote(workflow.name()) + " that is open"));
        store.core.workflow.requireInterchangeable(workflow);
        return (WorkflowStore<T, U, V>) store;
    }

    @Override
    public int retryParked(String id) {
        HistoryRow.Cause cause = HistoryRow.Cause.of(RETRY);
        SqlText.name("the id", id);
        int unparked = core.database.write(sql -> core.tables.work.unpark(sql, id, core.now()));
        int tasks = core.database.read(sql -> core.tables.work.hasParkedTask(sql, id))
                ? call(StoreRequest.retryParkedTasks(id, cause))
                : 0;
        if (unparked > 0 && tasks == 0) {
            call(StoreRequest.note(id, HistoryEntry.Kind.RETRIED, cause));
        }
        core.wakeSignal.signal();
        return unparked + tasks;
    }

    @Override
    public Operator<S> operator(String actor, String reason) {
        return StoreOperator.of(this, actor, reason);
    }

    @Override
    public long purge(Duration finishedFor) {
        long finishedBy = core.now()
                - DurationChecks.notNegative("finishedFor", finishedFor).toMillis();
        long purged = purge(core.table.name(), finishedBy, List.of());

        long kept = core.database.read(sql -> core.tables.countKeptByWork(sql, finishedBy));
        if (kept > 0) {
            LOG.warn(
                    "{}: purge has kept {}, because of messages to deliver, tasks or undos to run, or"
                            + " instances of their families{}",
                    core.table.name(),
                    MessageText.count(kept, "finished instance"),
                    core.settings.outbox() == null ? "; this store has no outbox" : "");
        }
        return purged;
    }

    /**
     * Purges the children of a workflow's instances, and then the instances, whose number it returns. The children are
     * found by their rows, because the present version need not have them.
     *
     * @param ancestors the workflows above, of which the last must be the parent of each instance that is purged
     */
    private long purge(String workflow, long finishedBy, List<String> ancestors) {
        InstanceTables tables = new InstanceTables(workflow);
        List<String> line =
                Stream.concat(ancestors.stream(), Stream.of(workflow)).toList();
        core.database.read(tables.children::childWorkflows).stream()
                .filter(child -> !line.contains(child))
                .forEach(child -> purge(child, finishedBy, line));
        String parent = ancestors.isEmpty() ? null : ancestors.get(ancestors.size() - 1);
        long purged = 0;
        for (int last = PURGED_AT_ONCE; last == PURGED_AT_ONCE; purged += last) {
            last = core.database.write(sql -> tables.purge(sql, finishedBy, parent, PURGED_AT_ONCE));
        }
        return purged;
    }

    @Override
    public void close() {
        closing.accept(this);
    }

    /** Gives up the locks and the gauges, and fails the waits that are left, once the calls have been cut off. */
    void release() {
        core.locks.abandonAll();
        core.meters.close();
        core.stateWaiters.failAll(id -> core.undelivered(UndeliveredException.Why.CLOSED, id));
    }

    /** Ends what the store keeps in the database about itself. That can block, if the database is out of reach. */
    void signOff() {
        unreported.close();
        maintenance.withdraw();
    }
}
