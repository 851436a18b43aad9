package dev.detent.async;

import static dev.detent.async.ConcurrencyTest.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Call;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.dsl.Workflows;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sixteen threads send to every one of 10,000 ids, and actions fail at random, at once or later. */
class StressTest {
    private static final int THREADS = 16;
    private static final int IDS = 10_000;
    private static final int EVENTS = 1_000_000;

    /** An event that knows what became of it. Its fields are written by the runtime's threads, and read at the end. */
    private static final class Parcel {
        final int sender;
        final int number;
        int deliveries;
        boolean doomed;
        CompletableFuture<Outcome<String, String>> future;

        Parcel(int sender, int number) {
            this.sender = sender;
            this.number = number;
        }
    }

    /** Deliberately not thread-safe: the runtime must make it safe. */
    private static final class Ledger {
        final int[] lastFromSender = new int[THREADS];
        boolean inAction;
        int faults;
        int succeeded;
    }

    private final ExecutorService pool = Executors.newFixedThreadPool(4);
    private final ExecutorService remote = Executors.newFixedThreadPool(2);
    private final List<Ledger> ledgers = Stream.generate(Ledger::new).limit(IDS).toList();
    private final Parcel[] parcels = new Parcel[EVENTS];

    @AfterEach
    void stopThreads() {
        pool.shutdown();
        remote.shutdown();
    }

    private CompletionStage<?> receive(Call<String, String, Ledger> call) {
        Ledger ledger = call.context();
        Parcel parcel = call.payload(Parcel.class);
        ledger.faults += ledger.inAction || ledger.lastFromSender[parcel.sender] >= parcel.number ? 1 : 0;
        ledger.inAction = true;
        ledger.lastFromSender[parcel.sender] = parcel.number;
        parcel.deliveries++;
        return CompletableFuture.runAsync(
                () -> {
                    ledger.inAction = false;
                    if (parcel.doomed) {
                        throw new IllegalStateException("doomed");
                    }
                    ledger.succeeded++;
                },
                ThreadLocalRandom.current().nextInt(4) == 0 ? remote : Runnable::run);
    }

    private AsyncRuntime<String, String, Ledger> runtime(Duration closeTimeout) {
        var workflow = Workflows.parse("states: A\ntransitions: {from: A, on: parcel, do: receive}", Ledger.class)
                .asyncAction("receive", this::receive)
                .compile();
        var runtime = AsyncRuntime.builder(workflow)
                .executor(pool)
                .closeTimeout(closeTimeout)
                .build();
        IntStream.range(0, IDS).forEach(id -> runtime.start(Integer.toString(id), ledgers.get(id)));
        return runtime;
    }

    private void send(AsyncRuntime<String, String, Ledger> runtime, int events, IntConsumer afterEach) {
        together(THREADS, sender -> {
            Random random = new Random(sender);
            for (int index = sender; index < events; index += THREADS) {
                Parcel parcel = new Parcel(sender, index + 1);
                parcel.doomed = random.nextInt(50) == 0;
                parcel.future = runtime.send(Integer.toString(random.nextInt(IDS)), "parcel", parcel);
                parcels[index] = parcel;
                afterEach.accept(index);
            }
        });
    }

    @Test
    void noneOfAMillionEventsIsLostDoubledOrReordered() {
        var runtime = runtime(Fixture.PATIENCE);
        send(runtime, EVENTS, index -> {});
        var snapshots = IntStream.range(0, IDS)
                .mapToObj(id -> runtime.snapshot(Integer.toString(id)))
                .toList();
        runtime.close();

        assertThat(Stream.of(parcels)
                        .filter(parcel -> !isSettledByItsAction(parcel))
                        .count())
                .isZero();
        assertThat(ledgers).allMatch(ledger -> ledger.faults == 0);
        for (int id = 0; id < IDS; id++) {
            assertThat(snapshots.get(id).join()).contains("\"revision\":" + ledgers.get(id).succeeded + ",");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 60})
    void everyFutureCompletesWhenTheRuntimeClosesMidway(int closeSeconds) {
        int events = 100_000;
        var runtime = runtime(Duration.ofSeconds(closeSeconds));
        send(runtime, events, index -> {
            if (index == events / 2) {
                runtime.close();
            }
        });
        List<Parcel> sent = Arrays.asList(parcels).subList(0, events);
        Awaitility.await()
                .atMost(Fixture.PATIENCE)
                .until(() -> sent.stream().allMatch(parcel -> parcel.future.isDone()));

        List<Parcel> cutOff =
                sent.stream().filter(parcel -> !isSettledByItsAction(parcel)).toList();
        assertThat(cutOff).isNotEmpty();
        // Given time to drain, closing cuts off only calls that never began.
        int mostDeliveries = closeSeconds == 0 ? 1 : 0;
        assertThat(cutOff.stream()
                        .filter(parcel -> parcel.deliveries > mostDeliveries
                                || !(failureOf(parcel) instanceof UndeliveredException))
                        .count())
                .isZero();
        assertThat(ledgers).allMatch(ledger -> ledger.faults == 0);
    }

    private static boolean isSettledByItsAction(Parcel parcel) {
        return parcel.deliveries == 1
                && parcel.future.isDone()
                && (parcel.doomed ? failureOf(parcel) instanceof StepFailedException : failureOf(parcel) == null);
    }

    private static Throwable failureOf(Parcel parcel) {
        return parcel.future.handle((outcome, failure) -> failure).join();
    }
}
