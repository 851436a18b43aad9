package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.SchemaMigrator;
import dev.detent.internal.sql.SqlText;
import dev.detent.jdbc.Outbox;
import dev.detent.jdbc.WorkflowStore;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Collects a store's settings. The store copies them, so later changes to the builder do not affect it. */
public final class StoreBuilder<S, E, C> implements WorkflowStore.Builder<S, E, C> {
    private final CompiledWorkflow<S, E, C> workflow;
    private final DataSource dataSource;
    private @Nullable Function<String, ? extends C> contexts;
    private @Nullable Outbox outbox;
    private @Nullable Executor executor;
    private @Nullable Duration actionTimeout;
    private int conflictRetries = 10;
    private int mailboxCapacity = 1_000;
    private Duration closeTimeout = Duration.ofSeconds(30);
    private boolean hasWorkers = true;
    private int concurrency = 16;
    private Duration pollInterval = Duration.ofSeconds(1);
    private Duration lease = Duration.ofSeconds(30);
    private int parkAfter = 10;

    public StoreBuilder(Workflow<S, E, C> workflow, DataSource dataSource) {
        this.workflow = CompiledWorkflow.of(workflow);
        this.dataSource = requireNonNull(dataSource, "dataSource");
    }

    @Override
    public WorkflowStore.Builder<S, E, C> contexts(Function<String, ? extends C> loader) {
        contexts = requireNonNull(loader, "loader");
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> outbox(Outbox outbox) {
        this.outbox = requireNonNull(outbox, "outbox");
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> executor(Executor executor) {
        this.executor = requireNonNull(executor, "executor");
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> conflictRetries(int retries) {
        conflictRetries = atLeast(0, "conflictRetries", retries);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> mailboxCapacity(int capacity) {
        mailboxCapacity = atLeast(1, "mailboxCapacity", capacity);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> actionTimeout(Duration timeout) {
        actionTimeout = DurationChecks.positive("actionTimeout", timeout);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> closeTimeout(Duration timeout) {
        closeTimeout = DurationChecks.notNegative("closeTimeout", timeout);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> withoutWorkers() {
        hasWorkers = false;
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> concurrency(int items) {
        concurrency = atLeast(1, "concurrency", items);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> pollInterval(Duration interval) {
        pollInterval = DurationChecks.positive("pollInterval", interval);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> lease(Duration lease) {
        this.lease = DurationChecks.positive("lease", lease);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> parkAfter(int tries) {
        parkAfter = atLeast(1, "parkAfter", tries);
        return this;
    }

    @Override
    public WorkflowStore<S, E, C> build() {
        SqlText.name("the workflow's name", workflow.name());
        workflow.program().table().states().forEach(state -> SqlText.name("the state", state));
        if (contexts == null) {
            requireNoContext();
        }
        Database database = Database.of(dataSource);
        SchemaMigrator.create(database);
        StoreSettings settings = new StoreSettings(
                outbox,
                executor,
                actionTimeout,
                conflictRetries,
                mailboxCapacity,
                closeTimeout,
                hasWorkers,
                concurrency,
                pollInterval,
                lease,
                parkAfter);
        return new JdbcStore<>(new StoreCore<>(workflow, database, settings), contexts);
    }

    private void requireNoContext() {
        try {
            workflow.program().checkContext(null);
        } catch (IllegalArgumentException needed) {
            throw new IllegalStateException(needed.getMessage() + "; give the store a loader with contexts()", needed);
        }
    }

    private static int atLeast(int least, String setting, int value) {
        if (value < least) {
            throw new IllegalArgumentException(setting + " must be at least " + least + ", not " + value);
        }
        return value;
    }
}
