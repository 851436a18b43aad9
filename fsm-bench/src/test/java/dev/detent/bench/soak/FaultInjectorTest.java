package dev.detent.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.bench.harness.Resources;
import dev.detent.bench.soak.books.Books;
import dev.detent.bench.soak.books.ClientCall;
import dev.detent.bench.soak.books.Delivery;
import dev.detent.bench.soak.books.InstanceRecord;
import dev.detent.bench.soak.books.Ledger;
import dev.detent.bench.soak.books.Loss;
import dev.detent.bench.soak.books.Services;
import dev.detent.bench.soak.server.Relay;
import dev.detent.bench.soak.server.Server;
import dev.detent.bench.soak.server.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The faults strike a node that does nothing, while a thread keeps some order open and finishes the one before it. */
@Timeout(value = 1, unit = TimeUnit.MINUTES)
class FaultInjectorTest {
    private static final Fault PAUSE = new Fault(Fault.Kind.SHORT_PAUSE, Duration.ZERO, Duration.ZERO);

    private final Resources resources = new Resources();
    private final Workspace workspace = resources.add(new Workspace());
    private final Ledger ledger = new Ledger();
    private final NodeProcess node = new NodeProcess(
            "node", workspace, new ProcessBuilder("cat"), ledger, new Services(() -> false, () -> Loss.NOTHING));
    private final List<String> progress = new ArrayList<>();
    private final ScheduledExecutorService load = Executors.newSingleThreadScheduledExecutor();

    FaultInjectorTest() throws IOException {}

    @AfterEach
    void close() {
        load.shutdownNow();
        resources.close();
    }

    private FaultInjector injector(Duration patience) throws IOException {
        load.scheduleWithFixedDelay(this::finishAnOrder, 0, 2, TimeUnit.MILLISECONDS);
        return resources.add(new FaultInjector(new OneNode(List.of(node), patience), ledger, workspace));
    }

    private void finishAnOrder() {
        int number = ledger.finishedOrders();
        ledger.sending(ClientCall.start("order-" + (number + 1), List.of()));
        ledger.delivered(new Delivery("order-" + number, 1, 0, "finished"));
    }

    @Test
    void allFaultsStrikeIfEachOrderFinishes() throws IOException {
        FaultInjector injector = injector(Duration.ofSeconds(30));

        assertThat(injector.run(Collections.nCopies(21, PAUSE), progress::add)).isEmpty();
        assertThat(injector.counts()).isEqualTo(Map.of(PAUSE.kind(), 21));
    }

    @Test
    void oneStuckOrderEndsTheFaultsBeforeTheyCanFreeIt() throws IOException {
        FaultInjector injector = injector(Duration.ofSeconds(10));
        ledger.sending(ClientCall.start("stuck", List.of()));

        Optional<String> reason = injector.run(Collections.nCopies(21, PAUSE), progress::add);

        assertThat(reason).contains("it has waited 10 s for the open orders to finish");
        assertThat(injector.counts()).isEqualTo(Map.of(PAUSE.kind(), 20));
    }

    @Test
    void aFaultThatCannotStrikeIsNotCountedAndSaysWhyAtOnce() throws IOException {
        FaultInjector injector = injector(Duration.ofSeconds(30));
        node.kill();

        assertThat(injector.run(List.of(PAUSE), progress::add)).isPresent();
        assertThat(injector.counts()).isEmpty();
        assertThat(progress).singleElement().asString().contains("given up", "node has ended by itself");
    }

    private record OneNode(List<NodeProcess> nodes, Duration patience) implements Backend {
        @Override
        public Server server() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Relay relay() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Duration lease() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Books.Promises promises() {
            throw new UnsupportedOperationException();
        }

        @Override
        public CompletableFuture<Void> send(ClientCall call) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Map<String, String> pendingWork() {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<InstanceRecord> readInstances() {
            throw new UnsupportedOperationException();
        }
    }
}
