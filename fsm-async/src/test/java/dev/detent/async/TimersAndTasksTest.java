package dev.detent.async;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.TaskResult;
import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the runtime does by itself, beside the contract that all runtimes share. */
class TimersAndTasksTest {
    private static final String ORDER = """
            states:
              New:
              Charging: {task: {run: charge, attempts: 2, timeout: 1m}}
              Expired: {entry: expire, final: true}
              Paid: {final: true}
              Canceled: {final: true}
            transitions:
              - {from: New, on: pay, to: Charging}
              - {from: New, after: 30m, to: Expired}
              - {from: Charging, done: true, to: Paid}
              - {from: "*", on: cancel, to: Canceled}
            """;

    private final ManualClock clock = new ManualClock();
    private final List<CompletableFuture<Object>> charges = new CopyOnWriteArrayList<>();
    private final List<Object> late = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private volatile Supplier<CompletionStage<?>> expiry = () -> CompletableFuture.completedStage(null);

    private AsyncRuntime.Builder<String, String, Void> builder(String yaml, Clock time) {
        return AsyncRuntime.builder(Workflows.parse(yaml)
                        .clock(time)
                        .asyncAction("expire", call -> expiry.get())
                        .asyncTask("charge", attempt -> {
                            CompletableFuture<Object> charge = new CompletableFuture<>();
                            charges.add(charge);
                            return charge;
                        })
                        .listener(new Listener<>() {
                            @Override
                            public void lateResult(InstanceView<String, Void> instance, TaskResult<Void> result) {
                                late.add(result.value());
                            }

                            @Override
                            public void failed(InstanceView<String, Void> instance, Throwable failure) {
                                failures.add(failure);
                            }
                        })
                        .compile())
                .closeTimeout(Duration.ZERO);
    }

    private AsyncRuntime<String, String, Void> charging(AsyncRuntime.Builder<String, String, Void> builder) {
        var runtime = Fixture.started(builder, "o");
        runtime.send("o", "pay");
        awaitSize(charges, 1);
        return runtime;
    }

    private static void awaitSize(List<?> list, int size) {
        Awaitility.await()
                .atMost(Fixture.PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> list.size() == size);
    }

    @Test
    void aTimerFiresWithNoCallOnTheSystemClockAndOnAManualOne() {
        try (var real = Fixture.started(builder(ORDER.replace("30m", "20ms"), Clock.systemUTC()), "o");
                var manual = Fixture.started(builder(ORDER, clock), "o")) {
            Fixture.result(manual.states("o"));
            clock.advance(Duration.ofMinutes(30));

            assertThat(real.reaches("o", "Expired")).succeedsWithin(Fixture.PATIENCE);
            assertThat(manual.reaches("o", "Expired")).succeedsWithin(Fixture.PATIENCE);
        }
    }

    @Test
    void anEventWaitsForADueStepThatIsSuspended() {
        CompletableFuture<Void> mail = new CompletableFuture<>();
        expiry = () -> mail;
        try (var runtime = Fixture.started(builder(ORDER, clock).executor(Runnable::run), "o")) {
            clock.advance(Duration.ofHours(1));
            var pay = runtime.send("o", "pay");
            assertThat(pay).isNotDone();
            mail.complete(null);

            assertThat(Fixture.result(pay))
                    .isInstanceOfSatisfying(
                            Outcome.Refused.class,
                            refused -> assertThat(refused.state()).isEqualTo("Expired"));
        }
    }

    @Test
    void aTimerWhoseStepFailsIsTriedAgainAfterAPause() {
        expiry = () -> CompletableFuture.failedStage(new IOException("down"));
        try (var runtime = Fixture.started(builder(ORDER, clock).executor(Runnable::run), "o")) {
            clock.advance(Duration.ofMinutes(30));
            awaitSize(failures, 1);
            Fixture.result(runtime.states("o"));
            expiry = () -> CompletableFuture.completedStage(null);
            clock.advance(Duration.ofSeconds(1));

            assertThat(runtime.reaches("o", "Expired")).succeedsWithin(Fixture.PATIENCE);
            assertThat(failures).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChargeThatSucceedsAfterTheOrderWasCanceledIsALateResult(boolean evicted) {
        var builder = builder(ORDER, clock).executor(Runnable::run);
        try (var runtime = charging(evicted ? builder.evictFinished() : builder)) {
            assertThat(Fixture.result(runtime.send("o", "cancel")).states()).containsExactly("Canceled");
            charges.get(0).complete("receipt");

            awaitSize(late, 1);
            assertThat(late).containsExactly("receipt");
            assertThat(runtime.size()).isEqualTo(evicted ? 0 : 1);
            if (!evicted) {
                assertThat(Fixture.result(runtime.states("o"))).containsExactly("Canceled");
            }
        }
    }

    @Test
    void anAttemptThatTimedOutStillCountsIfItSucceedsFirst() {
        try (var runtime = charging(builder(ORDER, clock))) {
            clock.advance(Duration.ofMinutes(1));
            awaitSize(charges, 2);
            charges.get(0).complete("first");
            Fixture.result(runtime.reaches("o", "Paid"));
            charges.get(1).complete("second");

            Fixture.result(runtime.states("o"));
            assertThat(late).as("the same key has counted").isEmpty();
        }
    }

    @Test
    void anOverdueTimeOutComesBeforeAnEvent() {
        try (var runtime = charging(builder(
                ORDER.replace("attempts: 2", "attempts: 1") + "  - {from: Charging, failed: true, to: Expired}",
                clock))) {
            clock.advance(Duration.ofMinutes(1));

            assertThat(Fixture.result(runtime.send("o", "cancel")).states()).containsExactly("Expired");
        }
    }

    @Test
    void aResultCountsFromWhenItCameThoughTheMailboxWasBusy() {
        CompletableFuture<Void> slow = new CompletableFuture<>();
        expiry = () -> slow;
        String yaml =
                ORDER + "  - {from: Charging, on: ping, do: expire}\n  - {from: Charging, after: 30s, to: Canceled}";
        try (var runtime = charging(builder(yaml, clock).executor(Runnable::run).taskExecutor(Runnable::run))) {
            runtime.send("o", "ping");
            var queued = runtime.send("o", "cancel");
            charges.get(0).complete("in time");
            clock.advance(Duration.ofSeconds(40));
            slow.complete(null);

            assertThat(Fixture.result(queued).states()).containsExactly("Paid");
        }
    }

    @Test
    void anExecutorThatRefusesACallLosesNoResult() {
        AtomicBoolean refuses = new AtomicBoolean();
        Executor executor = turn -> {
            if (refuses.getAndSet(false)) {
                charges.get(0).complete("meanwhile");
                throw new RejectedExecutionException();
            }
            turn.run();
        };
        try (var runtime = charging(builder(ORDER, clock).executor(executor).taskExecutor(Runnable::run))) {
            refuses.set(true);

            assertThat(Fixture.failure(runtime.send("o", "cancel"))).isInstanceOf(RejectedExecutionException.class);
            assertThat(Fixture.result(runtime.states("o"))).containsExactly("Paid");
        }
    }

    @Test
    void anAttemptThatHasNotBegunWhenTheRuntimeHasClosedNeverDoes() {
        List<Runnable> queued = new ArrayList<>();
        try (var runtime =
                Fixture.started(builder(ORDER, clock).executor(Runnable::run).taskExecutor(queued::add), "o")) {
            runtime.send("o", "pay");
        }
        queued.forEach(Runnable::run);

        assertThat(queued).hasSize(1);
        assertThat(charges).isEmpty();
    }

    @Test
    void aSyncCallRunsOnlySoManyAttempts() {
        AtomicInteger attempts = new AtomicInteger();
        var instance = Workflows.parse("states: {P: {task: t}}\ntransitions: [{from: P, done: true, to: P}]")
                .task("t", attempt -> attempts.incrementAndGet())
                .compile()
                .start();

        assertThat(attempts).hasValue(1_000);
        assertThat(instance.nextDeadline()).isPresent();
    }

    @Test
    void aRestoredTaskIsLaunchedAgain() {
        try (var runtime = charging(builder(ORDER, clock))) {
            runtime.restore("o", Fixture.result(runtime.evict("o")));
            awaitSize(charges, 2);
            charges.get(1).complete("again");

            assertThat(runtime.reaches("o", "Paid")).succeedsWithin(Fixture.PATIENCE);
        }
    }

    @Test
    void closingWaitsForARunningAttemptAndItsStep() {
        var runtime = charging(builder(ORDER, clock).closeTimeout(Fixture.PATIENCE));
        var paid = runtime.reaches("o", "Paid");
        var closed = CompletableFuture.runAsync(runtime::close);
        Awaitility.await().until(() -> runtime.states("o").isCompletedExceptionally());
        assertThat(closed).isNotDone();
        charges.get(0).complete("receipt");

        assertThat(closed).succeedsWithin(Fixture.PATIENCE);
        assertThat(paid).succeedsWithin(Fixture.PATIENCE);
    }

    @Test
    void aSyncInstanceRejectsAnAsyncTaskUpFront() {
        var workflow = Workflows.parse(ORDER)
                .action("expire", call -> {})
                .asyncTask("charge", attempt -> new CompletableFuture<>())
                .compile();

        assertThatThrownBy(workflow::start)
                .hasMessageContaining("the task 'charge'")
                .hasMessageContaining("AsyncRuntime");
    }
}
