package dev.detent.bench.soak;

import dev.detent.bench.soak.books.Ledger;
import dev.detent.bench.soak.server.Relay;
import dev.detent.bench.soak.server.StopSignal;
import dev.detent.bench.soak.server.Workspace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Injects faults, each in a thread of its own. Faults overlap, but a node and the server each have one at a time. A
 * fault counts once it has struck.
 */
final class FaultInjector implements AutoCloseable {
    /** A fault waits until {@link #MIN_ORDERS_IN_A_WINDOW} orders have finished since so many faults before it. */
    private static final int WINDOW = 4;

    private static final int MIN_ORDERS_IN_A_WINDOW = 8;
    private static final int FAULTS_FOR_A_RECOVERY = 20;
    private static final int FAULTS_FOR_A_PROGRESS_LINE = 50;

    private interface Injection {
        void run() throws IOException;
    }

    private final Backend backend;
    private final Ledger ledger;
    private final StopSignal stop;
    private final PrintWriter log;
    private final Queue<NodeProcess> freeNodes;
    private final Semaphore freeServer = new Semaphore(1);
    private final Map<Fault.Kind, Integer> counts = new EnumMap<>(Fault.Kind.class);
    private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
    private int underWay;
    private int finishedAtLastChange;
    private int finishedDuringFaults;

    FaultInjector(Backend backend, Ledger ledger, Workspace workspace) throws IOException {
        this.backend = backend;
        this.ledger = ledger;
        stop = workspace.stop();
        log = new PrintWriter(Files.newBufferedWriter(workspace.log("faults")), true);
        freeNodes = new ConcurrentLinkedQueue<>(backend.nodes());
    }

    /** Injects the faults and waits until all have ended. Returns why it has given up, if it has. */
    Optional<String> run(List<Fault> faults, Consumer<String> progress) {
        int[] finishedBefore = new int[faults.size()];
        for (int number = 0; number < faults.size() && failure.get() == null; number++) {
            Fault fault = faults.get(number);
            stop.pause(fault.delay());
            int needed = (number < WINDOW ? 0 : finishedBefore[number - WINDOW]) + MIN_ORDERS_IN_A_WINDOW;
            if (await("orders to finish", () -> ledger.finishedOrders() >= needed)) {
                begin(fault);
            }
            finishedBefore[number] = ledger.finishedOrders();
            if ((number + 1) % FAULTS_FOR_A_RECOVERY == 0 && failure.get() == null) {
                awaitRecovery();
            }
            if ((number + 1) % FAULTS_FOR_A_PROGRESS_LINE == 0) {
                progress.accept((number + 1) + " faults, " + finishedBefore[number] + " orders");
            }
        }
        await("the last faults to end", this::isIdle);
        Optional<String> reason = Optional.ofNullable(failure.get());
        // The run may fail before it prints its result, as it does if the server has stayed down.
        reason.ifPresent(why -> progress.accept("The faults were given up: " + why));
        return reason;
    }

    /**
     * Waits until the open orders have finished without a further fault. Otherwise the next kill or cut would free an
     * order that is stuck in a node or behind a silent connection, before the order could be found.
     */
    private void awaitRecovery() {
        if (await("the faults to end", this::isIdle)) {
            Set<String> open = ledger.openOrders();
            if (await("the open orders to finish", () -> Collections.disjoint(open, ledger.openOrders()))) {
                note("the " + open.size() + " open orders have finished");
            }
        }
    }

    private void begin(Fault fault) {
        switch (fault.kind()) {
            case NODE_KILL, SHORT_PAUSE, LONG_PAUSE -> {
                if (await("a node to be free", () -> !freeNodes.isEmpty())) {
                    NodeProcess node = freeNodes.remove();
                    inBackground(() -> strikeNode(fault, node));
                }
            }
            case SERVER_CRASH, SERVER_RESTART -> {
                if (await("the server to be up", freeServer::tryAcquire)) {
                    inBackground(() -> strikeServer(fault));
                }
            }
            case CUT_CONNECTION -> inBackground(() -> strikeRelay(fault, Relay.Break.CUT_ONE));
            case CUT_ALL_CONNECTIONS -> inBackground(() -> strikeRelay(fault, Relay.Break.CUT_ALL));
            case SILENT_CONNECTION -> inBackground(() -> strikeRelay(fault, Relay.Break.SILENCE));
        }
    }

    private void strikeNode(Fault fault, NodeProcess node) throws IOException {
        if (fault.kind() == Fault.Kind.NODE_KILL) {
            node.kill();
            count(fault, node.name());
            node.start();
            await(node.name() + " to start", node::isReady);
        } else {
            node.signal("STOP");
            count(fault, node.name());
            stop.pause(fault.length());
            node.signal("CONT");
        }
        note(node.name() + " is back");
        freeNodes.add(node);
    }

    private void strikeServer(Fault fault) throws IOException {
        if (fault.kind() == Fault.Kind.SERVER_CRASH) {
            backend.server().crash();
        } else {
            backend.server().shutDown();
        }
        count(fault, "the server");
        stop.pause(fault.length());
        backend.server().start();
        note("the server is back");
        freeServer.release();
    }

    private void strikeRelay(Fault fault, Relay.Break kind) {
        if (await("a packet", backend.relay().request(kind)::isDone)) {
            count(fault, "the relay");
        }
    }

    private void inBackground(Injection injection) {
        changeUnderWay(1);
        new Thread(
                        () -> {
                            try {
                                injection.run();
                            } catch (IOException | RuntimeException thrown) {
                                failure.compareAndSet(null, thrown.toString());
                            } finally {
                                changeUnderWay(-1);
                            }
                        },
                        "fault")
                .start();
    }

    private boolean await(String what, BooleanSupplier condition) {
        boolean isMet = stop.await(backend.patience(), condition);
        if (!isMet) {
            failure.compareAndSet(null, "it has waited " + backend.patience().toSeconds() + " s for " + what);
        }
        return isMet;
    }

    private synchronized void changeUnderWay(int change) {
        int finished = ledger.finishedOrders();
        finishedDuringFaults += underWay > 0 ? finished - finishedAtLastChange : 0;
        finishedAtLastChange = finished;
        underWay += change;
    }

    private synchronized boolean isIdle() {
        return underWay == 0;
    }

    private synchronized void count(Fault fault, String target) {
        counts.merge(fault.kind(), 1, Integer::sum);
        note(fault.kind().label() + " of " + target);
    }

    private void note(String line) {
        log.println(LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS) + " " + line + ", after "
                + ledger.finishedOrders() + " orders");
    }

    synchronized Map<Fault.Kind, Integer> counts() {
        return new EnumMap<>(counts);
    }

    /** Returns the number of orders that have finished while at least one fault was under way. */
    synchronized int finishedDuringFaults() {
        return finishedDuringFaults;
    }

    @Override
    public void close() {
        log.close();
    }
}
