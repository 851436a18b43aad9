package dev.detent.internal.store;

import dev.detent.Workflow;
import dev.detent.jdbc.Outbox;
import dev.detent.jdbc.WorkflowStore;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.sql.DataSource;

/** Builds an engine that has one workflow, and that closes with the workflow's store. */
public final class StoreBuilder<S, E, C> implements WorkflowStore.Builder<S, E, C> {
    private final WorkflowRegistration<S, E, C> registration;
    private final EngineBuilder engine;

    public StoreBuilder(Workflow<S, E, C> workflow, DataSource dataSource) {
        registration = new WorkflowRegistration<>(workflow);
        engine = new EngineBuilder(dataSource);
    }

    @Override
    public WorkflowStore.Builder<S, E, C> contexts(Function<String, ? extends C> loader) {
        registration.contexts(loader);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> outbox(Outbox outbox) {
        registration.outbox(outbox);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> conflictRetries(int retries) {
        registration.conflictRetries(retries);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> mailboxCapacity(int capacity) {
        registration.mailboxCapacity(capacity);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> actionTimeout(Duration timeout) {
        registration.actionTimeout(timeout);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> parkAfter(int tries) {
        registration.parkAfter(tries);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> lockTimeout(Duration timeout) {
        registration.lockTimeout(timeout);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> journalRetention(Duration age) {
        registration.journalRetention(age);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> keyRetention(Duration age) {
        registration.keyRetention(age);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> executor(Executor executor) {
        engine.executor(executor);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> closeTimeout(Duration timeout) {
        engine.closeTimeout(timeout);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> withoutWorkers() {
        engine.withoutWorkers();
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> withoutMigration() {
        engine.withoutMigration();
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> concurrency(int items) {
        engine.concurrency(items);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> pollInterval(Duration interval) {
        engine.pollInterval(interval);
        return this;
    }

    @Override
    public WorkflowStore.Builder<S, E, C> lease(Duration lease) {
        engine.lease(lease);
        return this;
    }

    @Override
    public WorkflowStore<S, E, C> build() {
        registration.check();
        JdbcEngine own = engine.open();
        try {
            return own.add(registration, store -> own.close());
        } catch (RuntimeException refused) {
            own.close();
            throw refused;
        }
    }
}
