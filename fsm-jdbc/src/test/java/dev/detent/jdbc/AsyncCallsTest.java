package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.detent.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AsyncCallsTest extends OnEachDatabase {
    private final CompletableFuture<Void> gateway = new CompletableFuture<>();

    private WorkflowStore.Builder<String, String, Void> slow() {
        return builder(draft(ORDER, "act").asyncAction("act", call -> {
            actions.incrementAndGet();
            return gateway;
        }));
    }

    private DurableRuntime<String, String, Void> started(WorkflowStore.Builder<String, String, Void> builder) {
        var store = open(builder.withoutWorkers());
        store.start("17");
        return store.async();
    }

    @Test
    void aFutureCompletesOnlyAfterItsCommit() {
        Wire wire = new Wire(database.pool());
        var runtime = started(builder(draft(ORDER), wire.source));
        CompletableFuture<Void> release = wire.holdNextCommit();
        var paid = runtime.send("17", "pay");
        await().until(wire.nextCommits::isEmpty);

        assertThat(paid).isNotDone();
        assertThat(heard).isEmpty();
        release.complete(null);
        assertThat(paid.join().states()).containsExactly("Paid");
    }

    /** Sends {@code pay} to the ids 0 to 39 while a commit is held back, so that all meet in the next. */
    private List<CompletableFuture<Outcome<String, String>>> payTogether(
            Wire wire, Consumer<String> action, Runnable before) {
        AtomicInteger locked = new AtomicInteger();
        var workflow = draft(ORDER, "act").asyncAction("act", call -> {
            locked.incrementAndGet();
            return gateway.thenRun(() -> action.accept(call.id()));
        });
        ExecutorService steps = Executors.newSingleThreadExecutor();
        var store = open(builder(workflow, wire.source).withoutWorkers().executor(steps));
        IntStream.range(0, 40).forEach(id -> store.start("" + id));
        before.run();
        var replies = IntStream.range(0, 40)
                .mapToObj(id -> store.async().send("" + id, "pay"))
                .toList();
        await().until(() -> locked.get() == 40);
        wire.skipsLocks = false;
        CompletableFuture<Void> release = wire.holdNextCommit();
        store.async().start("first");
        await().until(wire.nextCommits::isEmpty);
        wire.commits.set(0);

        gateway.complete(null);
        // The one thread takes its tasks in order, so each step has now handed in its write.
        CompletableFuture.runAsync(() -> {}, steps).join();
        release.complete(null);
        await().until(() -> replies.stream().allMatch(CompletableFuture::isDone));
        steps.shutdown();
        return replies;
    }

    @Test
    void stepsShareACommitAndOneThatThrowsDoesNotSinkIt() {
        Wire wire = new Wire(database.pool());
        var replies = payTogether(
                wire,
                id -> {
                    actions.incrementAndGet();
                    assertThat(id).isNotEqualTo("7");
                },
                () -> {});

        assertThat(replies)
                .filteredOn(CompletableFuture::isCompletedExceptionally)
                .containsExactly(replies.get(7));
        assertThat(wire.commits).hasValue(1);
        assertThat(database.rows("SELECT count(*) FROM detent_state WHERE state = 'Paid'"))
                .containsExactly("39");
    }

    @Test
    void aRowThatTheDatabaseRejectsDoesNotSinkItsBatch() {
        var replies =
                payTogether(new Wire(database.pool()), id -> actions.incrementAndGet(), () -> rejectHistoryOf("7"));

        assertThat(replies)
                .filteredOn(CompletableFuture::isCompletedExceptionally)
                .containsExactly(replies.get(7));
        assertThat(database.rows("SELECT count(*) FROM detent_state WHERE state = 'Paid'"))
                .containsExactly("39");
        assertThat(actions).hasValue(40);
    }

    @Test
    void callsForAnIdWaitBehindASlowStepAndKeepTheirOrder() {
        var runtime = started(slow());
        var replies = Stream.of("pay", "pay", "ship")
                .map(event -> runtime.send("17", event))
                .toList();
        await().until(() -> actions.get() == 1);

        assertThat(runtime.start("18").join().to()).isEqualTo("New");
        assertThat(replies).noneMatch(CompletableFuture::isDone);
        gateway.complete(null);
        assertThat(replies).map(reply -> reply.join().isApplied()).containsExactly(true, false, true);
    }

    @Test
    void aCancelledActionCancelsOnlyItsCall() {
        var runtime = started(slow());
        var paid = runtime.send("17", "pay");
        gateway.cancel(false);

        assertThat(runtime.send("17", "cancel").join().states()).containsExactly("Canceled");
        assertThat(paid).isCancelled();
    }

    @Test
    void anActionThatTakesTooLongFailsItsStep() {
        var runtime = started(slow().actionTimeout(Duration.ofMillis(1)));

        assertThatThrownBy(runtime.send("17", "pay")::join).hasRootCauseInstanceOf(TimeoutException.class);
        assertThat(runtime.states("17").join()).containsExactly("New");
    }

    @Test
    void aFullMailboxFailsAtOnceAndClosingFailsWhatIsLeftUnwritten() {
        var runtime = started(slow().mailboxCapacity(1));
        var running = runtime.send("17", "pay");
        var waiting = runtime.send("17", "cancel");
        await().until(() -> actions.get() == 1);

        assertThatThrownBy(runtime.send("17", "poke")::join).hasMessageContaining("mailbox is full");
        runtime.close();
        gateway.complete(null);
        for (var reply : List.of(running, waiting, runtime.send("18", "pay"))) {
            assertThatThrownBy(reply::join).hasMessageContaining("closed");
        }
        assertThat(triggers(store(ORDER), "17")).containsExactly("(start)");
    }

    @Test
    void closingWaitsForTheCallsThatWereMade() {
        var runtime = started(builder(draft(ORDER)).closeTimeout(Duration.ofMinutes(1)));
        var replies =
                IntStream.range(0, 50).mapToObj(n -> runtime.send("17", "poke")).toList();
        runtime.close();

        assertThat(replies).allMatch(reply -> reply.getNow(null).isApplied());
    }

    @Test
    void reachesSeesTheStepsOfThisNodeAndOfOthers() {
        var runtime = started(builder(draft(ORDER)));
        var paid = runtime.reaches("17", "Paid");
        var canceled = runtime.reaches("17", "Canceled");
        runtime.start("18");
        var paidHere = runtime.reaches("18", "Paid");
        runtime.send("18", "pay").join();
        assertThat(paidHere).isCompleted();

        runtime.states("17").join();
        var other = store(ORDER);
        Stream.of("pay", "ship").forEach(event -> other.fire("17", event));
        assertThatThrownBy(canceled::join).hasMessageContaining("has finished in Shipped");
        assertThat(catchThrowable(paid::join)).isNull();
    }

    @Test
    void reachesSeesAStateThatAnotherNodesStepOnlyPassed() {
        String yaml = """
                workflow: order
                states: {New: , Review: {states: {Screening: }}, Held: , Accepted: {final: true}}
                transitions:
                  - {from: New, on: submit, to: Review}
                  - {from: New, on: hold, to: Held}
                  - {from: [Screening, Held], always: true, to: Accepted}
                """;
        var runtime = started(builder(draft(yaml)));
        var screening = runtime.reaches("17", "Screening");
        var review = runtime.reaches("17", "Review");
        var held = runtime.reaches("17", "Held");
        runtime.states("17").join();

        store(yaml).fire("17", "submit");

        assertThat(catchThrowable(screening::join)).isNull();
        assertThat(catchThrowable(review::join)).isNull();
        assertThatThrownBy(held::join).hasMessageContaining("has finished in Accepted");
    }

    @Test
    void evictingDeletesNothing() {
        var runtime = started(builder(draft(ORDER)));

        assertThat(runtime.evict("17").join()).isEqualTo(runtime.snapshot("17").join());
    }
}
