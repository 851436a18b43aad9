package dev.detent.async;

import static dev.detent.async.Fixture.PATIENCE;
import static dev.detent.async.Fixture.result;
import static dev.detent.async.Fixture.started;
import static dev.detent.async.Fixture.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Outcome;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class ConcurrencyTest {
    /** Runs the body on that many threads, released together, and waits for them. */
    static void together(int threads, IntConsumer body) {
        CompletableFuture<Void> go = new CompletableFuture<>();
        var all = IntStream.range(0, threads)
                .mapToObj(number -> CompletableFuture.runAsync(
                        () -> {
                            go.join();
                            body.accept(number);
                        },
                        task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new);
        go.complete(null);
        result(CompletableFuture.allOf(all));
    }

    @Test
    void ofAHundredThreadsThatPayOneIsApplied() {
        AtomicInteger charges = new AtomicInteger();
        Queue<Outcome<String, String>> outcomes = new ConcurrentLinkedQueue<>();
        var charge = Fixture.awaiting(() -> CompletableFuture.runAsync(charges::incrementAndGet));
        try (var runtime = started(Fixture.builder(), "a")) {
            together(
                    100, thread -> outcomes.add(runtime.send("a", "pay", charge).join()));
        }

        assertThat(outcomes)
                .hasSize(100)
                .filteredOn(Outcome.Applied.class::isInstance)
                .hasSize(1);
        assertThat(charges).hasValue(1);
    }

    @Test
    void aBusyIdDoesNotStarveTheRestEvenOnAPoolThatRunsItsNewestTaskFirst() {
        ForkJoinPool pool = new ForkJoinPool(1);
        AtomicBoolean going = new AtomicBoolean(true);
        AtomicInteger rounds = new AtomicInteger();
        try (var runtime = started(Fixture.builder().executor(pool), "busy", "other")) {
            runtime.send("busy", "run", new Runnable() {
                @Override
                public void run() {
                    rounds.incrementAndGet();
                    if (going.get()) {
                        runtime.send("busy", "run", this);
                    }
                }
            });
            Awaitility.await().until(() -> rounds.get() > 1_000);

            assertThat(runtime.send("other", "pay")).succeedsWithin(PATIENCE);
            going.set(false);
        } finally {
            going.set(false);
            pool.shutdown();
        }
    }

    @Test
    void idsRunInParallel() {
        ExecutorService pool = Executors.newCachedThreadPool();
        assertAllMeet(pool, 8);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void actionsMayBlockOnVirtualThreads() throws ReflectiveOperationException {
        assertAllMeet(
                (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null),
                10_000);
    }

    /** Each id's action blocks until all have begun. */
    @Test
    void stepsThatBlockHoldUpNoOtherThoughTheExecutorWasGivenFewerTasksThanThereAreCalls() {
        int ids = 40;
        AtomicInteger arrived = new AtomicInteger();
        CompletableFuture<Void> all = new CompletableFuture<>();
        Runnable meet = task(() -> {
            if (arrived.incrementAndGet() == ids) {
                all.complete(null);
            }
            all.join();
        });
        CompletableFuture<Void> open = new CompletableFuture<>();
        AtomicInteger given = new AtomicInteger();
        Executor late = ticket -> {
            given.incrementAndGet();
            open.thenRun(() -> new Thread(ticket).start());
        };
        try (var runtime = Fixture.builder().executor(late).build()) {
            for (int id = 0; id < ids; id++) {
                runtime.start("i" + id);
                runtime.send("i" + id, "run", meet);
            }
            assertThat(given).hasValueLessThan(ids);

            open.complete(null);
            assertThat(all).succeedsWithin(PATIENCE);
        }
    }

    private static void assertAllMeet(ExecutorService pool, int ids) {
        AtomicInteger arrived = new AtomicInteger();
        CompletableFuture<Void> all = new CompletableFuture<>();
        Runnable meet = task(() -> {
            if (arrived.incrementAndGet() == ids) {
                all.complete(null);
            }
            all.join();
        });
        try (var runtime = Fixture.builder().executor(pool).build()) {
            var steps = IntStream.range(0, ids)
                    .mapToObj(id -> runtime.start("i" + id).thenCompose(start -> runtime.send("i" + id, "run", meet)))
                    .toArray(CompletableFuture<?>[]::new);

            assertThat(CompletableFuture.allOf(steps)).succeedsWithin(PATIENCE);
        } finally {
            pool.shutdown();
        }
    }

    /** Slots are made and retired under the senders' feet; a call must find exactly one instance, or none. */
    @Test
    void anIdThatIsStartedAndEvictedByManyThreadsHoldsOneInstanceAtATime() {
        LongAdder starts = new LongAdder();
        LongAdder ends = new LongAdder();
        try (var runtime = Fixture.builder().evictFinished().build()) {
            together(4, thread -> {
                for (int i = 0; i < 5_000; i++) {
                    var start = runtime.start("a").thenRun(starts::increment);
                    var end = runtime.send("a", "cancel")
                            .thenApply(Outcome::orThrow)
                            .thenRun(ends::increment);
                    CompletableFuture.allOf(start, end)
                            .handle((value, failure) -> value)
                            .join();
                }
            });
            Awaitility.await().until(() -> runtime.size() == 0);
        }

        assertThat(starts.sum()).isPositive().isEqualTo(ends.sum());
    }
}
