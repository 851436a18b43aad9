package dev.detent.bench.soak;

import dev.detent.bench.harness.Resources;
import dev.detent.bench.soak.books.Books;
import dev.detent.bench.soak.books.Difference;
import dev.detent.bench.soak.books.InstanceRecord;
import dev.detent.bench.soak.books.Ledger;
import dev.detent.bench.soak.books.Loss;
import dev.detent.bench.soak.books.Reconciliation;
import dev.detent.bench.soak.books.Services;
import dev.detent.bench.soak.server.MariaDbServer;
import dev.detent.bench.soak.server.PostgresServer;
import dev.detent.bench.soak.server.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One run: it starts the processes, injects faults under load, lets the work drain, and reconciles the books. */
final class Soak {
    /** The servers on which a run can be. */
    enum Target {
        POSTGRESQL,
        MARIADB,
        KAFKA
    }

    /**
     * What a run has found.
     *
     * @param shortfalls the reasons why the run has done too little to mean anything
     */
    record Result(Books books, Totals totals, List<Difference> differences, List<String> shortfalls) {}

    private static final int TASKS_FOR_A_DECLINE = 30;
    private static final int SERVICE_CALLS_FOR_A_LOSS = 20;
    /** Even a run with one fault has so many orders, which include some of each kind. */
    private static final int MIN_ORDERS = 40;

    private final Workspace workspace;
    private final Consumer<String> progress;
    private final Ledger ledger = new Ledger();
    private final Services services = new Services(
            () -> ThreadLocalRandom.current().nextInt(TASKS_FOR_A_DECLINE) == 0,
            () -> Loss.oneIn(SERVICE_CALLS_FOR_A_LOSS));

    Soak(Workspace workspace, Consumer<String> progress) {
        this.workspace = workspace;
        this.progress = progress;
    }

    Result run(Target target, int faults, long seed) throws IOException {
        try (Resources resources = new Resources()) {
            Backend backend = switch (target) {
                case POSTGRESQL ->
                    new StoreBackend(new PostgresServer(workspace), workspace, resources, ledger, services);
                case MARIADB -> new StoreBackend(new MariaDbServer(workspace), workspace, resources, ledger, services);
                case KAFKA -> resources.add(new KafkaBackend(workspace, resources, ledger, services));
            };
            awaitNodes(backend);
            FaultInjector injector = resources.add(new FaultInjector(backend, ledger, workspace));
            List<String> shortfalls = new ArrayList<>();
            try (Clients clients = new Clients(backend, ledger)) {
                injector.run(Fault.plan(faults, seed, backend.lease()), progress)
                        .ifPresentOrElse(
                                reason -> shortfalls.add("the faults were given up: " + reason),
                                () -> awaitWhileOrdersFinish(backend, () -> ledger.finishedOrders() >= MIN_ORDERS));
                progress.accept("The faults have ended, and the work drains.");
                clients.stopOrdering();
                awaitWhileOrdersFinish(
                        backend,
                        () -> clients.haveEnded()
                                && ledger.openOrders().isEmpty()
                                && backend.pendingWork().isEmpty());
            }
            Books books = closeBooks(backend);
            List<Difference> differences = new ArrayList<>(Reconciliation.of(books));
            backend.nodes().forEach(node -> differences.addAll(node.failures()));
            Totals totals = Totals.of(books, injector, ledger, services);
            shortfalls.addAll(totals.shortfalls(faults));
            return new Result(books, totals, differences, shortfalls);
        }
    }

    private void awaitNodes(Backend backend) throws IOException {
        for (NodeProcess node : backend.nodes()) {
            workspace
                    .stop()
                    .await(
                            backend.patience(),
                            () -> node.isReady() || !node.failures().isEmpty());
            if (!node.isReady()) {
                throw new IOException(node.name() + " does not start; see " + workspace.log(node.name()));
            }
        }
    }

    /** Gives up once no order finishes any more. The reconciliation then reports what is stuck. */
    private void awaitWhileOrdersFinish(Backend backend, BooleanSupplier condition) {
        int before;
        do {
            before = ledger.finishedOrders();
        } while (!workspace.stop().await(backend.patience(), condition) && ledger.finishedOrders() > before);
    }

    private Books closeBooks(Backend backend) throws IOException {
        progress.accept("Reconciling.");
        Map<String, String> workLeft = backend.pendingWork();
        for (NodeProcess node : backend.nodes()) {
            if (!workLeft.isEmpty() || !ledger.openOrders().isEmpty()) {
                node.logThreads();
            }
        }
        backend.nodes().forEach(NodeProcess::kill);
        List<InstanceRecord> instances = backend.readInstances();
        return new Books(
                backend.promises(), ledger.calls(), instances, ledger.deliveries(), services.effects(), workLeft);
    }
}
