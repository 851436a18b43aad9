package dev.detent.async;

import static dev.detent.async.Fixture.direct;
import static dev.detent.async.Fixture.failure;
import static dev.detent.async.Fixture.result;
import static dev.detent.async.Fixture.started;
import static dev.detent.async.Fixture.task;
import static dev.detent.async.Fixture.whyUndelivered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.async.UndeliveredException.Why;
import dev.detent.dsl.Workflows;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** Starting, watching, evicting and closing. */
class LifecycleTest {
    private final CompletableFuture<Void> slow = new CompletableFuture<>();

    @Test
    void anIdIsStartedOnceAndMustBeStarted() {
        var runtime = direct("a");

        assertThat(whyUndelivered(runtime.start("a"))).isEqualTo(Why.ID_IN_USE);
        assertThat(whyUndelivered(runtime.send("b", "pay"))).isEqualTo(Why.UNKNOWN_ID);
        assertThat(runtime.size()).isOne();
    }

    @Test
    void theLoaderGivesEachIdItsContextAndAFailedStartLeavesTheIdFree() {
        Map<String, Integer> stock = new HashMap<>(Map.of("a", 0));
        var workflow = Workflows.parse("states: A\ntransitions: {from: A, on: buy, if: inStock()}", Integer.class)
                .guard("inStock", call -> call.context() > 0)
                .compile();
        var runtime = AsyncRuntime.builder(workflow)
                .executor(Runnable::run)
                .contexts(stock::get)
                .build();

        assertThat(failure(runtime.start("b"))).hasMessageContaining("needs a context");
        stock.put("b", 1);
        runtime.start("b");
        runtime.resume("a", "A");

        assertThat(result(runtime.options("a")).get(0).availability()).isEqualTo(Option.Availability.NO);
        assertThat(result(runtime.options("b")).get(0).availability()).isEqualTo(Option.Availability.YES);
    }

    @Test
    void aFullMailboxFailsTheFutureAtOnceAndLosesNothingElse() {
        var runtime = started(Fixture.builder().executor(Runnable::run).mailboxCapacity(2), "a");
        var accepted = List.of(runtime.send("a", "wait", slow), runtime.send("a", "wait"), runtime.send("a", "wait"));

        var overflow = runtime.send("a", "pay");

        assertThat(overflow).isCompletedExceptionally();
        assertThat(whyUndelivered(overflow)).isEqualTo(Why.MAILBOX_FULL);
        slow.complete(null);
        assertThat(accepted).allMatch(future -> future.join().states().equals(List.of("New")));
    }

    @Test
    void reachesCompletesForAStateThatIsActiveOrEnteredAndFailsIfTheInstanceEndsElsewhere() {
        var runtime = direct("a");
        var packing = runtime.reaches("a", "Packing");
        var canceled = runtime.reaches("a", "Canceled");

        assertThat(runtime.reaches("a", "New")).isCompleted();
        runtime.send("a", "pay");
        assertThat(packing).isNotDone();
        runtime.send("a", "ship");
        assertThat(packing).isCompleted();
        assertThat(failure(canceled)).hasMessage("'a' has finished in Done, so it cannot reach Canceled");
        assertThatThrownBy(() -> runtime.reaches("a", "Nowhere")).hasMessage("'shop' has no state 'Nowhere'");
    }

    @Test
    void aFinishedInstanceStaysUnlessEvictionIsAskedFor() {
        var keeping = direct("a");
        var evicting = started(Fixture.builder().executor(Runnable::run).evictFinished(), "a");
        Stream.of(keeping, evicting).forEach(runtime -> runtime.send("a", "cancel"));

        assertThat(result(keeping.send("a", "pay"))).isInstanceOf(Outcome.Refused.class);
        assertThat(whyUndelivered(evicting.send("a", "pay"))).isEqualTo(Why.UNKNOWN_ID);
        assertThat(evicting.size()).isZero();
    }

    @Test
    void aCallersViewIsUpToDateOnceItsFutureCompletes() {
        var runtime = started(
                Fixture.builder().executor(Runnable::run).evictFinished().mailboxCapacity(1), "a");
        List<CompletableFuture<?>> next = new ArrayList<>();
        runtime.send("a", "wait", slow);
        runtime.send("a", "cancel").thenRun(() -> next.addAll(List.of(runtime.start("a"), runtime.send("a", "pay"))));

        slow.complete(null);

        assertThat(next).hasSize(2).allMatch(call -> result(call) instanceof Outcome.Applied);
    }

    @Test
    void watchesAreBoundedAndThoseGivenUpMakeRoom() {
        var runtime = started(Fixture.builder().executor(Runnable::run).mailboxCapacity(1), "a");
        var first = runtime.reaches("a", "Paid");

        assertThat(whyUndelivered(runtime.reaches("a", "Paid"))).isEqualTo(Why.MAILBOX_FULL);
        first.cancel(false);
        assertThat(runtime.reaches("a", "Paid")).isNotDone();
    }

    @Test
    void aLoaderThatFailsIsCounted() {
        MeterRegistry registry = new SimpleMeterRegistry();
        var runtime = AsyncRuntime.builder(Fixture.draft().metrics(registry).compile())
                .contexts(id -> {
                    throw new IllegalStateException("no database");
                });

        assertThat(failure(runtime.executor(Runnable::run).build().start("a"))).hasMessage("no database");
        assertThat(registry.get("fsm.failures")
                        .tag("event", "(start)")
                        .counter()
                        .count())
                .isOne();
    }

    @Test
    void anEvictedInstanceCanBeRestoredFromWhatEvictGave() {
        var runtime = direct("a");
        runtime.send("a", "pay");
        var watching = runtime.reaches("a", "Done");

        String snapshot = result(runtime.evict("a"));

        assertThat(runtime.size()).isZero();
        assertThat(whyUndelivered(watching)).isEqualTo(Why.UNKNOWN_ID);
        runtime.restore("a", snapshot);
        assertThat(result(runtime.send("a", "ship")).states()).containsExactly("Done");
    }

    @Test
    void closeRefusesNewCallsAndDrainsThoseMade() {
        var runtime = started(Fixture.builder(), "a");
        runtime.send("a", "pay", slow);
        var sending = runtime.send("a", "wait", Fixture.awaiting(() -> runtime.start("b")));
        var ship = runtime.send("a", "ship");

        var closing = CompletableFuture.runAsync(runtime::close, task -> new Thread(task).start());
        Awaitility.await().until(() -> whyUndelivered(runtime.send("nobody", "pay")) == Why.CLOSED);
        assertThat(closing).isNotDone();
        slow.complete(null);

        result(closing);
        assertThat(List.of(sending, ship)).allMatch(call -> call.isDone() && !call.isCompletedExceptionally());
        assertThat(ship.join().states()).containsExactly("Done");
    }

    @Test
    void afterItsTimeOutCloseFailsWhatIsLeftAndNothingMoreRuns() {
        AtomicInteger ran = new AtomicInteger();
        var runtime = started(Fixture.builder().executor(Runnable::run).closeTimeout(Duration.ofMillis(10)), "a", "b");
        var left = List.of(
                runtime.send("a", "pay", slow),
                runtime.send("a", "run", task(ran::incrementAndGet)),
                runtime.reaches("b", "Done"));

        runtime.close();
        slow.complete(null);

        assertThat(left).allMatch(future -> future.isDone() && whyUndelivered(future) == Why.CLOSED);
        assertThat(ran).hasValue(0);
    }

    @Test
    void anActionMayCloseItsOwnRuntime() {
        var runtime = started(Fixture.builder().closeTimeout(Duration.ofDays(1)), "a");

        assertThat(result(runtime.send("a", "run", task(runtime::close)))).isInstanceOf(Outcome.Applied.class);
        assertThat(whyUndelivered(runtime.send("a", "pay"))).isEqualTo(Why.CLOSED);
    }

    @Test
    void anExecutorThatRefusesFailsNewCallsButNoWorkThatHasBegun() {
        AtomicBoolean refusing = new AtomicBoolean();
        Executor executor = task -> {
            if (refusing.get()) {
                throw new RejectedExecutionException("full");
            }
            task.run();
        };
        var runtime = started(Fixture.builder().executor(executor), "a");
        var begun = List.of(runtime.send("a", "pay", slow), runtime.send("a", "wait"));

        refusing.set(true);
        slow.complete(null);
        var fresh = runtime.send("a", "ship");
        refusing.set(false);

        assertThat(begun).allMatch(call -> result(call).states().equals(List.of("Paid")));
        assertThat(failure(fresh)).isInstanceOf(RejectedExecutionException.class);
        assertThat(result(runtime.send("a", "ship")).states()).containsExactly("Done");
    }

    @Test
    void gaugesCountTheInstancesAndWaitingCallsOfAllRuntimesOfAWorkflow() {
        MeterRegistry registry = new SimpleMeterRegistry();
        Supplier<AsyncRuntime.Builder<String, String, Void>> builder =
                () -> AsyncRuntime.builder(Fixture.draft().metrics(registry).compile())
                        .executor(Runnable::run)
                        .closeTimeout(Duration.ZERO);
        Supplier<List<Double>> newPaidAndWaiting = () -> List.of(
                registry.get("fsm.instances")
                        .tags("workflow", "shop", "state", "New")
                        .gauge()
                        .value(),
                registry.get("fsm.instances")
                        .tags("workflow", "shop", "state", "Paid")
                        .gauge()
                        .value(),
                registry.get("fsm.mailbox.size")
                        .tags("workflow", "shop")
                        .gauge()
                        .value());
        var old = started(builder.get(), "a", "b");
        var successor = started(builder.get(), "c", "d");
        old.send("a", "pay", slow);
        old.send("a", "ship");
        successor.send("c", "pay");
        assertThat(newPaidAndWaiting.get()).containsExactly(3.0, 1.0, 1.0);

        old.close();
        successor.evict("c");
        assertThat(newPaidAndWaiting.get()).containsExactly(1.0, 0.0, 0.0);
    }

    @Test
    void takesUpAnInstanceWithTheContextThatItIsGiven() {
        var workflow = Workflows.define("log", String.class, String.class, StringBuilder.class)
                .from("Open")
                .on("note")
                .run("note", call -> call.context().append(call.id()))
                .stay()
                .compile();
        StringBuilder notes = new StringBuilder();
        try (var runtime =
                AsyncRuntime.builder(workflow).executor(Runnable::run).build()) {
            runtime.resume("a", "Open", notes);
            runtime.send("a", "note");
            runtime.restore("b", runtime.evict("a").join(), notes);
            runtime.send("b", "note");
        }

        assertThat(notes).hasToString("ab");
    }
}
