package dev.detent.async;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FootprintTest {
    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    void aMillionIdleInstancesTakeAtMostTwoHundredBytesEach() {
        List<String> ids =
                IntStream.range(0, 1_000_000).mapToObj(Integer::toString).toList();
        var runtime = Fixture.direct();
        long before = heapInUse();

        for (String id : ids) {
            runtime.start(id);
            runtime.send(id, "pay");
        }
        long each = (heapInUse() - before) / ids.size();

        System.out.println("An idle instance takes " + each + " bytes");
        assertThat(runtime.size()).isEqualTo(ids.size());
        assertThat(each).isBetween(50L, 200L);
    }

    @Test
    void aMillionFinishedInstancesLeaveAFewMegabytes() {
        var runtime = Fixture.direct();
        long before = heapInUse();

        for (int id = 0; id < 1_000_000; id++) {
            runtime.start("i" + id);
            runtime.send("i" + id, "cancel");
        }
        long left = heapInUse() - before;

        System.out.println("A million finished instances leave " + left + " bytes");
        assertThat(left).isLessThan(10_000_000);
        assertThat(runtime.size()).isEqualTo(10_000);
    }

    @Test
    void aMillionTimersHoldNoThreadAndCancelledOnesNoMemory() {
        List<String> ids =
                IntStream.range(0, 1_000_000).mapToObj(Integer::toString).toList();
        ManualClock clock = new ManualClock();
        var workflow = Workflows.parse("""
        states: {New: , Paid: {accepting: true}, Expired: {final: true}}
        transitions: [{from: New, after: 30m, to: Expired}, {from: New, on: pay, to: Paid}]
        """).clock(clock).compile();
        int threadsBefore = Thread.activeCount();
        try (var runtime =
                AsyncRuntime.builder(workflow).executor(Runnable::run).build()) {
            long before = heapInUse();
            ids.forEach(runtime::start);
            long pending = (heapInUse() - before) / ids.size();
            assertThat(Thread.activeCount()).as("the alarm's").isLessThanOrEqualTo(threadsBefore + 1);

            ids.stream().skip(1).forEach(id -> runtime.send(id, "pay"));
            long cancelled = (heapInUse() - before) / ids.size();
            System.out.println("An instance takes " + pending + " bytes with a timer, and then " + cancelled);
            assertThat(cancelled).isLessThanOrEqualTo(200).isLessThan(pending - 100);

            clock.advance(Duration.ofMinutes(30));
            assertThat(runtime.reaches(ids.get(0), "Expired")).succeedsWithin(Fixture.PATIENCE);
        }
    }

    @Test
    void aHundredThousandSuspendedStepsHoldNoThread() {
        int steps = 100_000;
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Queue<CompletableFuture<Void>> actions = new ConcurrentLinkedQueue<>();
        var hang = Fixture.awaiting(() -> {
            CompletableFuture<Void> action = new CompletableFuture<>();
            actions.add(action);
            return action;
        });
        int threadsBefore = Thread.activeCount();
        try (var runtime = Fixture.builder()
                .executor(thread)
                .actionTimeout(Duration.ofHours(1))
                .build()) {
            var paid = IntStream.range(0, steps)
                    .mapToObj(id -> {
                        runtime.start("i" + id);
                        return runtime.send("i" + id, "pay", hang);
                    })
                    .toArray(CompletableFuture<?>[]::new);

            // The one thread is free to start another instance after them all.
            Fixture.result(runtime.start("last"));
            assertThat(actions).hasSize(steps);
            assertThat(Thread.activeCount())
                    .as("the executor's and the alarm's")
                    .isLessThanOrEqualTo(threadsBefore + 2);

            actions.forEach(action -> action.complete(null));
            assertThat(CompletableFuture.allOf(paid)).succeedsWithin(Fixture.PATIENCE);
        } finally {
            thread.shutdown();
        }
    }
}
