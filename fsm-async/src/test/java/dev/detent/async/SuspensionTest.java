package dev.detent.async;

import static dev.detent.async.Fixture.awaiting;
import static dev.detent.async.Fixture.direct;
import static dev.detent.async.Fixture.failure;
import static dev.detent.async.Fixture.result;
import static dev.detent.async.Fixture.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Call;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.dsl.Workflows;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SuspensionTest {
    private final CompletableFuture<Void> slow = new CompletableFuture<>();

    @Test
    void aSecondEventHasNoEffectUntilTheEntryActionsFutureCompletes() {
        var runtime = direct("a", "b");
        var pay = runtime.send("a", "pay", slow);
        var ship = runtime.send("a", "ship");

        assertThat(runtime.send("b", "cancel")).isCompleted();
        assertThat(List.of(pay, ship)).noneMatch(CompletableFuture::isDone);
        slow.complete(null);
        assertThat(result(ship).states()).containsExactly("Done");
    }

    @Test
    void ofAnIllegalAndALegalEventBehindASlowStepOnlyTheFirstIsRefused() {
        var runtime = direct("a");
        runtime.send("a", "pay", slow);
        var illegal = runtime.send("a", "cancel");
        var legal = runtime.send("a", "ship");
        slow.complete(null);

        assertThat(result(illegal)).isInstanceOf(Outcome.Refused.class);
        assertThat(result(legal)).isInstanceOf(Outcome.Applied.class);
    }

    @Test
    void aCancelledActionCancelsOnlyItsOwnStep() {
        var runtime = direct("a");
        var pay = runtime.send("a", "pay", slow);
        var cancel = runtime.send("a", "cancel");
        slow.cancel(false);

        assertThat(pay).isCancelled();
        assertThat(result(cancel).states()).containsExactly("Canceled");
    }

    @Test
    void aFailedOrMissingFutureFailsTheStepWithItsCause() {
        var runtime = direct("a");
        IOException declined = new IOException("declined");
        var pay = runtime.send("a", "pay", slow.thenApply(value -> value));
        slow.completeExceptionally(declined);

        assertThat(failure(pay))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("'wait'")
                .cause()
                .isSameAs(declined);
        assertThat(failure(runtime.send("a", "pay", awaiting(() -> null)))).hasMessageContaining("returned null");
        assertThat(result(runtime.states("a"))).containsExactly("New");
    }

    @Test
    void anActionThatTimesOutFailsItsStepAndCannotReachTheNext() {
        AtomicReference<Call<String, String, Void>> late = new AtomicReference<>();
        var workflow = Workflows.define("w", String.class, String.class)
                .from("A")
                .on("go")
                .runAsync("hang", call -> {
                    late.set(call);
                    return slow;
                })
                .to("B")
                .from("A")
                .on("poke")
                .stay()
                .compile();
        try (var runtime = Fixture.started(AsyncRuntime.builder(workflow).actionTimeout(Duration.ofMillis(20)), "a")) {
            assertThat(failure(runtime.send("a", "go"))).hasCauseInstanceOf(TimeoutException.class);
            assertThat(slow).isNotDone();
            assertThatThrownBy(() -> late.get().raise("go")).hasMessageContaining("timed out");

            slow.complete(null);
            assertThat(result(runtime.send("a", "poke")).states()).containsExactly("A");
        }
    }

    @Test
    void aSyncInstanceRejectsAnAsyncActionUpFront() {
        var workflow = Fixture.draft().compile();

        assertThatThrownBy(workflow::start)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("'wait'", "AsyncRuntime");
        assertThatThrownBy(() -> workflow.resume("New")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void onOneThreadAnActionSendsToItsOwnInstanceAndWaitsForAnother() {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try (var runtime = Fixture.started(Fixture.builder().executor(thread), "a", "b")) {
            var reached = runtime.reaches("a", "Canceled");
            var step = runtime.send("a", "wait", awaiting(() -> {
                runtime.send("a", "cancel");
                return runtime.send("b", "pay");
            }));

            assertThat(result(step).states()).containsExactly("New");
            result(reached);
            assertThat(result(runtime.states("b"))).containsExactly("Paid");
        } finally {
            thread.shutdown();
        }
    }

    @Test
    void aWaitForOnesOwnInstanceFailsWithAdviceInsteadOfHanging() {
        var runtime = direct("a");

        var returned = runtime.send(
                "a", "wait", awaiting(() -> runtime.send("a", "wait").thenApply(Outcome::orThrow)));
        var joined =
                runtime.send("a", "run", task(() -> runtime.send("a", "wait").join()));

        assertThat(List.of(failure(returned), failure(joined)))
                .allMatch(failure -> failure.getMessage().contains("call.raise"));
        assertThat(result(runtime.snapshot("a"))).contains("\"revision\":2");
    }

    @Test
    void soDoesOneOfTwoInstancesThatWaitForEachOther() {
        var runtime = direct("a", "b");

        var first = runtime.send(
                "a", "wait", awaiting(() -> runtime.send("b", "wait", awaiting(() -> runtime.send("a", "pay")))));

        assertThat(failure(first)).hasMessageContaining("cannot run until the wait ends");
        assertThat(result(runtime.states("a"))).containsExactly("Paid");
    }

    @Test
    void anActionMayBlockOnAnotherInstanceThoughNoOtherThreadIsFree() {
        var runtime = direct("a", "b", "c");
        Runnable viaB = () -> runtime.send("b", "wait", awaiting(() -> runtime.send("c", "pay")))
                .join();

        assertThat(result(runtime.send("a", "run", viaB))).isInstanceOf(Outcome.Applied.class);
        assertThat(result(runtime.states("c"))).containsExactly("Paid");
    }

    @Test
    void butNotOnOneThatBlocksOnIt() {
        ExecutorService pool = Executors.newCachedThreadPool();
        try (var runtime = Fixture.started(Fixture.builder().executor(pool), "a", "b")) {
            Runnable back = () -> runtime.send("a", "pay").join();

            assertThat(failure(runtime.send(
                            "a",
                            "run",
                            task(() -> runtime.send("b", "run", back).join()))))
                    .hasMessageContaining("cannot run until");
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void anInterruptFailsOnlyTheStepThatMetIt() {
        var runtime = direct("a");
        List<Boolean> seen = new ArrayList<>();
        runtime.send("a", "wait", slow);
        runtime.send("a", "run", task(Thread.currentThread()::interrupt));
        runtime.send("a", "run", task(() -> seen.add(Thread.currentThread().isInterrupted())));

        slow.complete(null);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(seen).containsExactly(false);
    }

    @Test
    void longChainsOfCompletedFuturesDoNotOverflowTheStack() {
        var builder = Workflows.define("w", String.class, String.class)
                .asyncAction("done", call -> CompletableFuture.completedFuture(1));
        var transition = builder.from("A").on("go");
        IntStream.range(0, 20_000).forEach(i -> transition.run("done"));
        assertThat(Fixture.started(
                                AsyncRuntime.builder(transition.stay().compile())
                                        .executor(Runnable::run),
                                "a")
                        .send("a", "go"))
                .isCompleted();

        var runtime = Fixture.started(Fixture.builder().executor(Runnable::run).mailboxCapacity(100_000), "a");
        runtime.send("a", "wait", slow);
        var queued = IntStream.range(0, 100_000)
                .mapToObj(i -> runtime.send("a", "wait"))
                .toList();
        slow.complete(null);
        assertThat(queued).allMatch(future -> future.join() instanceof Outcome.Applied);
    }

    @Test
    void norDoesAChainOfInstancesThatEachWaitForTheNext() {
        int length = 20_000;
        var runtime = direct(
                IntStream.rangeClosed(0, length).mapToObj(Integer::toString).toArray(String[]::new));

        assertThat(result(relay(runtime, length))).isInstanceOf(Outcome.Applied.class);
    }

    private static CompletableFuture<?> relay(AsyncRuntime<String, String, Void> runtime, int id) {
        return runtime.send(Integer.toString(id), "wait", id == 0 ? null : awaiting(() -> relay(runtime, id - 1)));
    }
}
