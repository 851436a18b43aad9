package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.detent.Workflow;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.settings.EngineSettings;
import dev.detent.internal.sql.ChildTables;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.DeploymentTables;
import dev.detent.internal.threads.StoreThreads;
import dev.detent.internal.threads.WakeSignal;
import dev.detent.jdbc.WorkflowEngine;
import dev.detent.jdbc.WorkflowStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The implementation of {@link WorkflowEngine}, which owns what its stores share, and closes them in order. */
final class JdbcEngine implements WorkflowEngine {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);
    private static final Duration MAX_SIGN_OFF = Duration.ofSeconds(2);

    final Database database;
    final EngineSettings settings;
    final StoreThreads threads = new StoreThreads();

    /** Signalled when there may be something for the workers to do. */
    final WakeSignal wakeSignal = new WakeSignal();

    final WorkPoller poller;

    private final MaintenanceLoop maintenance;

    /** The stores by the names of their workflows. A store stays until it has finished closing. Guarded by this. */
    private final Map<String, JdbcStore<?, ?, ?>> stores = new LinkedHashMap<>();

    /** The stores that were made for the children of other workflows, and were not registered by themselves. */
    private final Set<JdbcStore<?, ?, ?>> implicit = new HashSet<>();

    /** What each store was made from, so that the stores of its children can be made again. */
    private final Map<JdbcStore<?, ?, ?>, WorkflowRegistration<?, ?, ?>> registrations = new HashMap<>();

    private boolean isPolling;
    private boolean isClosing;

    JdbcEngine(Database database, EngineSettings settings) {
        this.database = database;
        this.settings = settings;

        poller = new WorkPoller(database, settings, wakeSignal);
        maintenance = new MaintenanceLoop(settings);
    }

    @Override
    public <S, E, C> WorkflowStore<S, E, C> register(Workflow<S, E, C> workflow) {
        return register(workflow, defaults -> {});
    }

    @Override
    public <S, E, C> WorkflowStore<S, E, C> register(
            Workflow<S, E, C> workflow, Consumer<? super WorkflowSettings<C>> workflowSettings) {
        WorkflowRegistration<S, E, C> registration = new WorkflowRegistration<>(workflow);
        requireNonNull(workflowSettings, "settings").accept(registration);
        registration.check();
        implicitNamed(registration.name()).ifPresent(replaced -> closeStores(List.of(replaced), () -> {}));
        try {
            return add(registration, store -> closeStores(withUnneededChildren(store), this::addMissingChildren));
        } finally {
            addMissingChildren();
            Optional.of(withUnneededChildren(null))
                    .filter(left -> !left.isEmpty())
                    .ifPresent(left -> closeStores(left, () -> {}));
        }
    }

    /**
     * Creates the store of a registration that has been checked, and has the poller serve that store.
     *
     * @param closing the action that the store's {@code close()} runs
     */
    synchronized <S, E, C> JdbcStore<S, E, C> add(
            WorkflowRegistration<S, E, C> registration, Consumer<JdbcStore<?, ?, ?>> closing) {
        String name = registration.name();
        if (isClosing) {
            throw new IllegalStateException(
                    "the workflow " + quote(name) + " cannot be registered, as the engine is closed");
        }
        if (stores.containsKey(name)) {
            throw new IllegalStateException("a workflow named " + quote(name) + " is registered already; an engine runs"
                    + " one version of each name, so rename one of the workflows, or close the first one's store");
        }
        registration.ofChildren().forEach(this::addChild);
        List<String> unserved = unservedChildrenOf(name);
        JdbcStore<S, E, C> store = registration.newStore(this, closing);
        unserved.forEach(child -> LOG.error(
                "{}: some of its children in {} have work left, but this version has no such children;"
                        + " register that workflow, or keep a state that starts it",
                name,
                MessageText.printable(quote(child))));
        stores.put(name, store);
        registrations.put(store, registration);
        poller.add(store.polled);
        maintenance.add(store.maintenance);
        if (settings.hasWorkers()) {
            startWorkers();
        }
        return store;
    }

    @Override
    public synchronized void startWorkers() {
        if (!isPolling && !isClosing) {
            isPolling = true;
            poller.start(threads);
            threads.execute(maintenance::runUntilShutDown);
        }
    }

    private void addChild(WorkflowRegistration<?, ?, ?> child) {
        JdbcStore<?, ?, ?> present = stores.get(child.name());
        if (present == null) {
            child.check();
            implicit.add(add(child, store -> {}));
        } else if (implicit.contains(present) && !child.isOf(present.core.workflow)) {
            throw new IllegalStateException("two workflows have each compiled their own child " + quote(child.name())
                    + ", and an engine runs only one; register that child by itself first, or give"
                    + " both the same with child()");
        }
    }

    /** Gives the parents their implicit children again, after a child that was registered by itself has gone. */
    private synchronized void addMissingChildren() {
        List.copyOf(registrations.values()).stream()
                .filter(parent -> !isClosing)
                .flatMap(parent -> parent.ofChildren().stream())
                .filter(child -> !stores.containsKey(child.name()))
                .forEach(this::addChild);
    }

    private List<String> unservedChildrenOf(String workflow) {
        return database.read(
                sql -> new ChildTables(workflow).childWorkflowsWithWork(sql, List.copyOf(stores.keySet())));
    }

    private synchronized Optional<JdbcStore<?, ?, ?>> implicitNamed(String name) {
        return Optional.<JdbcStore<?, ?, ?>>ofNullable(stores.get(name)).filter(implicit::contains);
    }

    private synchronized List<JdbcStore<?, ?, ?>> childrenOf(JdbcStore<?, ?, ?> parent) {
        return parent.core.workflow.children().stream()
                .<JdbcStore<?, ?, ?>>flatMap(child -> Stream.ofNullable(stores.get(child.name())))
                .toList();
    }

    /** Returns the store, and then the stores of its descendants. */
    synchronized List<JdbcStore<?, ?, ?>> withDescendants(JdbcStore<?, ?, ?> top) {
        List<JdbcStore<?, ?, ?>> all = new ArrayList<>(List.of(top));
        for (int next = 0; next < all.size(); next++) {
            childrenOf(all.get(next)).stream()
                    .filter(child -> !all.contains(child))
                    .toList()
                    .forEach(all::add);
        }
        return all;
    }

    /** Returns the store that is closing, if any, and the implicit stores that no other store has as a descendant. */
    private synchronized List<JdbcStore<?, ?, ?>> withUnneededChildren(@Nullable JdbcStore<?, ?, ?> closing) {
        Set<JdbcStore<?, ?, ?>> unneeded = new LinkedHashSet<>(implicit);
        stores.values().stream()
                .filter(store -> !implicit.contains(store) && !store.equals(closing))
                .forEach(store -> withDescendants(store).forEach(unneeded::remove));
        return Stream.concat(Stream.<JdbcStore<?, ?, ?>>ofNullable(closing), unneeded.stream())
                .toList();
    }

    @Override
    public synchronized Optional<WorkflowStore<?, ?, ?>> store(String workflowName) {
        return Optional.ofNullable(stores.get(requireNonNull(workflowName, "workflowName")));
    }

    @Override
    public synchronized List<String> workflowNames() {
        return List.copyOf(stores.keySet());
    }

    @Override
    public void runDueWork() {
        runDueWork(allStores());
    }

    private synchronized List<JdbcStore<?, ?, ?>> allStores() {
        return List.copyOf(stores.values());
    }

    void runDueWork(List<JdbcStore<?, ?, ?>> scope) {
        if (isInOwnStep()) {
            throw new IllegalStateException("runDueWork() cannot be called from a step, as it may have to wait for it");
        }
        Map<PolledWorkflow, RuntimeException> failures = new LinkedHashMap<>();
        List<DeploymentTables> all =
                scope.stream().map(store -> store.maintenance.tables).toList();
        List<DeploymentTables> unscheduled =
                all.isEmpty() ? all : database.read(sql -> DeploymentTables.withUnscheduled(sql, all));
        for (JdbcStore<?, ?, ?> store : scope) {
            try {
                store.maintenance.runNow(unscheduled.contains(store.maintenance.tables));
            } catch (RuntimeException failure) {
                if (Database.isConnectionFailure(failure)) {
                    throw failure;
                }
                failures.put(store.polled, failure);
            }
        }
        poller.runUntilIdle(scope.stream().map(store -> store.polled).collect(toSet())::contains, failures);
    }

    @Override
    public void close() {
        List<JdbcStore<?, ?, ?>> all;
        synchronized (this) {
            isClosing = true;
            all = List.copyOf(stores.values());
        }
        closeStores(all, () -> {
            poller.shutDown();
            maintenance.shutDown();
            threads.close();
        });
    }

    /**
     * Closes the stores together, and then runs the action. A step of any of the engine's workflows does not wait for
     * that, because the stores' remaining work may need the step's thread or its result.
     */
    private void closeStores(List<JdbcStore<?, ?, ?>> closing, Runnable afterwards) {
        closing.forEach(store -> store.core.callQueues.refuseNewCalls());
        Runnable rest = () -> {
            drain(closing);
            afterwards.run();
        };
        if (isInOwnStep()) {
            threads.execute(rest);
        } else {
            rest.run();
        }
    }

    private boolean isInOwnStep() {
        return StoreCall.isWithin(call -> call.core.engine.equals(this));
    }

    private void drain(List<JdbcStore<?, ?, ?>> closing) {
        long deadline = System.nanoTime() + settings.closeTimeout().toNanos();
        closing.forEach(store -> maintenance.remove(store.maintenance));
        try {
            poller.stop(closing.stream().map(store -> store.polled).toList(), deadline, threads);
            // A step of one store can still call another store that has been drained already.
            do {
                for (JdbcStore<?, ?, ?> store : closing) {
                    store.core.callQueues.drain(deadline);
                }
            } while (closing.stream().anyMatch(store -> store.core.callQueues.hasCallsToDrain())
                    && deadline - System.nanoTime() > 0);
            CompletableFuture.runAsync(() -> closing.forEach(JdbcStore::signOff), threads)
                    .get(Math.min(deadline - System.nanoTime(), MAX_SIGN_OFF.toNanos()), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException unreachable) {
            LOG.debug("the other nodes will learn only after a lease that this node has closed", unreachable);
        }
        cutOffCalls(closing, deadline);
        closing.forEach(JdbcStore::release);
        synchronized (this) {
            stores.values().removeAll(closing);
            closing.forEach(implicit::remove);
            closing.forEach(registrations::remove);
        }
    }

    /**
     * Fails the calls that are left. The result of an attempt that had timed out can have arrived since the stores were
     * drained. If it is being committed, its listeners get the time that remains until the deadline.
     */
    private static void cutOffCalls(List<JdbcStore<?, ?, ?>> closing, long deadline) {
        CompletableFuture<?>[] committing = closing.stream()
                .map(store -> store.core.callQueues.cutOffTheRest())
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(committing).get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException unfinished) {
            LOG.debug("a step is still being committed or reported when its store has closed", unfinished);
        }
    }
}
