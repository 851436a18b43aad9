package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.detent.StepFailedException;
import dev.detent.async.UndeliveredException;
import dev.detent.dsl.WorkflowDraft;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** Nodes that race for an instance, that are paused, or that find a row locked. */
class LocksTest extends OnEachDatabase {
    private final CountDownLatch resume = new CountDownLatch(1);
    private final AtomicInteger paused = new AtomicInteger();

    @AfterEach
    void letGo() {
        resume.countDown();
    }

    private String pause() throws InterruptedException {
        paused.incrementAndGet();
        resume.await();
        return "resumed";
    }

    /** Returns a node that neither polls nor renews anything by itself during a test, as a paused one does not. */
    private WorkflowStore.Builder<String, String, Void> frozen(WorkflowDraft<String, String, Void> draft) {
        return builder(draft).withoutWorkers().pollInterval(Duration.ofHours(1)).lease(Duration.ofHours(3));
    }

    private static CompletableFuture<Void> inBackground(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }

    @Test
    void threeNodesThatShareAHotIdRunOneActionForEachCommit() {
        var nodes = List.of(store(ORDER), store(ORDER), store(ORDER));
        nodes.get(0).start("hot");

        inThreads(
                6,
                thread -> IntStream.range(0, 30)
                        .mapToObj(n -> thread < 3
                                ? nodes.get(thread).fire("hot", "poke")
                                : nodes.get(thread - 3)
                                        .async()
                                        .send("hot", "poke")
                                        .join())
                        .toList());

        assertThat(nodes.get(0).find("hot").orElseThrow().data()).containsEntry("pokes", 180L);
        assertThat(actions).hasValue(180);
        assertThat(database.rows("SELECT id FROM detent_lock")).isEmpty();
    }

    @Test
    void nodesThatRaceToStartAnIdRunItsEntryActionOnce() {
        String yaml = "states: {A: {entry: {do: act}}}\ntransitions: {from: A, on: go}";
        var nodes = List.of(store(yaml), store(yaml), store(yaml));

        for (int id = 0; id < 10; id++) {
            String name = "" + id;
            assertThat(inThreads(
                            3,
                            node -> Optional.ofNullable(
                                    catchThrowable(() -> nodes.get(node).start(name)))))
                    .filteredOn(Optional::isPresent)
                    .hasSize(2)
                    .allMatch(failure -> failure.get() instanceof UndeliveredException);
        }

        assertThat(actions).hasValue(10);
    }

    @Test
    void anActionThatRaisedOrDeferredEventsLeadToIsLockedToo() {
        String yaml = """
                states: {A: {defer: later}, B: , C: , D: }
                transitions:
                  - {from: A, on: go, raise: next, to: B}
                  - {from: B, on: next, to: C}
                  - {from: C, on: later, do: act, to: D}
                """;
        var store = store(
                draft(yaml, "act").action("act", call -> heard.addAll(database.rows("SELECT id FROM detent_lock"))));
        store.start("locked");
        store.fire("locked", "later");

        store.fire("locked", "go");

        assertThat(heard).contains("locked");
    }

    @Test
    void aStepThatFailsOrIsRefusedUnlocksAndChangesNothing() {
        var store =
                store(draft(ORDER, "act", "ready").guard("ready", call -> false).action("act", call -> {
                    throw new IOException("down");
                }));
        store.start("1");
        List<String> before = database.contents();

        assertThat(store.fire("1", "pay").isApplied()).isFalse();
        assertThatThrownBy(() -> store.fire("1", "poke")).isInstanceOf(StepFailedException.class);

        assertThat(database.contents()).isEqualTo(before);
        assertThat(database.rows("SELECT id FROM detent_lock")).isEmpty();
    }

    @Test
    void aCallerGetsALockTimeOutAndThePausedNodesLockEndsWithinALease() throws SQLException {
        var stuck = open(frozen(draft(ORDER, "act").action("act", call -> pause())));
        var other = open(builder(draft(ORDER)).withoutWorkers().lockTimeout(Duration.ofMillis(50)));
        stuck.start("1");
        var poke = stuck.async().send("1", "poke");
        await().until(() -> paused.get() == 1);

        assertThatThrownBy(() -> other.fire("1", "cancel"))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("is locked");
        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            assertThatThrownBy(() -> other.within(connection).fire("1", "poke")).isInstanceOf(ConflictException.class);
        }
        assertThat(state(other, "1")).isEqualTo("New");

        clock.advance(Duration.ofHours(1));
        assertThat(other.fire("1", "cancel").isApplied()).isTrue();
        resume.countDown();
        assertThat(poke.join().isApplied()).isFalse();
        assertThat(actions).hasValue(0);
    }

    @Test
    void aLockIsRenewedWhileItsActionRuns() {
        var slow = open(builder(draft(ORDER, "act").action("act", call -> pause()))
                .withoutWorkers()
                .lease(Duration.ofMillis(300)));
        slow.start("1");
        var poke = slow.async().send("1", "poke");
        await().until(() -> paused.get() == 1);

        clock.advance(Duration.ofMinutes(1));

        await().until(() -> database.rows("SELECT id FROM detent_lock WHERE locked_until > " + clock.millis())
                        .size()
                == 1);
        assertThat(registry.get("fsm.stalled").tag("kind", "step").counter().count())
                .isEqualTo(1);
        resume.countDown();
        assertThat(poke.join().isApplied()).isTrue();
    }

    @Test
    void workersSkipTheInstancesOfAnOpenTransactionAndKeepNoConnectionForThem() throws SQLException {
        Assumptions.assumeTrue(kind != TestDatabase.Kind.SQLITE, "SQLite has one writer at a time");
        Wire wire = new Wire(database.pool());
        var store = open(builder(draft(CHARGE), wire.source).withoutWorkers().lockTimeout(Duration.ofMillis(200)));
        IntStream.range(0, 30).forEach(id -> store.start("" + id));
        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            var transaction = store.within(connection);
            IntStream.range(0, 12).forEach(id -> transaction.fire("" + id, "cancel"));
            clock.advance(Duration.ofMinutes(30));

            store.runDueWork();

            assertThat(store.queries().counts()).isEqualTo(Map.of("New", 12L, "Canceled", 18L));
            assertThat(actions).hasValue(18);
            assertThat(wire.borrowed).hasValue(0);
            assertThatThrownBy(() -> store.fire("0", "pay"))
                    .isInstanceOf(ConflictException.class)
                    .hasMessageContaining("is locked");
            connection.rollback();
        }
        clock.advance(Duration.ofSeconds(1));
        store.runDueWork();
        assertThat(store.queries().counts()).isEqualTo(Map.of("Canceled", 30L));
        assertThat(actions).hasValue(30);
    }

    @Test
    void theRowLocksOfANodeThatIsPausedInATransactionEndWithinALease() {
        Assumptions.assumeTrue(kind != TestDatabase.Kind.SQLITE, "only a server can end a transaction");
        Wire wire = new Wire(database.pool());
        var stuck = open(builder(draft(ORDER), wire.source).withoutWorkers().lease(Duration.ofSeconds(1)));
        stuck.start("1");
        var release = wire.holdNextCommit();
        var write = stuck.async().send("1", "write", Map.of("text", "x"));
        await().until(wire.nextCommits::isEmpty);

        assertThat(open(builder(draft(ORDER)).withoutWorkers().lockTimeout(Duration.ofSeconds(10)))
                        .fire("1", "cancel")
                        .isApplied())
                .isTrue();

        release.complete(null);
        assertThat(write.join().isApplied()).isFalse();
    }

    @Test
    void theDuplicateAttemptOfAPausedNodeIsNotALateResult() {
        var stuck =
                open(frozen(draft(CHARGE.replace(", timeout: 1h", ""), "charge").task("charge", attempt -> pause())));
        var other = store(CHARGE.replace(", timeout: 1h", ""));
        stuck.start("1");
        stuck.fire("1", "pay");
        var work = inBackground(stuck::runDueWork);
        await().until(() -> paused.get() == 1);
        clock.advance(Duration.ofHours(4));
        other.runDueWork();
        List<String> finished = triggers(other, "1");

        resume.countDown();
        work.join();

        assertThat(heard).contains("done:charge, now Paid").noneMatch(line -> line.startsWith("late"));
        assertThat(triggers(other, "1")).isEqualTo(finished);
    }

    @Test
    void aPausedNodeBeginsNoDeliveryAfterItsLease() {
        String chatty = "states: A\ntransitions: {from: A, on: say, emit: said}";
        List<Long> delivered = new CopyOnWriteArrayList<>();
        var stuck = open(frozen(draft(chatty)).outbox(message -> {
            delivered.add(message.revision());
            pause();
        }));
        stuck.start("1");
        IntStream.range(0, 4).forEach(n -> stuck.fire("1", "say"));
        var work = inBackground(stuck::runDueWork);
        await().until(() -> paused.get() == 1);
        clock.advance(Duration.ofHours(4));
        open(builder(draft(chatty)).withoutWorkers().outbox(message -> delivered.add(message.revision())))
                .runDueWork();

        resume.countDown();
        work.join();

        assertThat(delivered).containsExactly(1L, 1L, 2L, 3L, 4L);
    }

    @Test
    void aLockThatHasRunOutWhileItWasBeingTakenIsTakenAgainBeforeTheActionRuns() {
        Wire wire = new Wire(database.pool());
        var slow = open(builder(draft(ORDER, "act").action("act", call -> pause()), wire.source)
                .withoutWorkers()
                .lease(Duration.ofHours(3)));
        var other = open(builder(draft(ORDER)).withoutWorkers().lockTimeout(Duration.ofMillis(50)));
        slow.start("1");
        wire.skipsLocks = false;
        var release = wire.holdNextCommit();
        var pay = slow.async().sendOnce("1", "k", "pay");
        await().until(wire.nextCommits::isEmpty);
        clock.advance(Duration.ofHours(2));
        release.complete(null);
        await().until(() -> paused.get() == 1);

        assertThatThrownBy(() -> other.fireOnce("1", "k", "pay")).isInstanceOf(ConflictException.class);

        resume.countDown();
        assertThat(pay.join().isApplied()).isTrue();
        assertThat(actions).hasValue(0);
    }

    @Test
    void callersTimeOutBehindATaskResultThatWaitsForALock() throws SQLException {
        Assumptions.assumeTrue(kind != TestDatabase.Kind.SQLITE, "SQLite has one writer at a time");
        var store = open(builder(draft(CHARGE, "charge").task("charge", attempt -> pause()))
                .lockTimeout(Duration.ofMillis(200)));
        store.start("1");
        store.fire("1", "pay");
        await().until(() -> paused.get() == 1 && store.async().size() == 0);

        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            store.within(connection).advance("1");
            resume.countDown();
            await().until(() -> store.async().size() == 1);

            assertThat(store.async().send("1", "cancel"))
                    .failsWithin(Duration.ofSeconds(20))
                    .withThrowableThat()
                    .withCauseInstanceOf(ConflictException.class);
        }

        await().until(() -> state(store, "1").equals("Paid"));
    }

    @Test
    void theCallersOfALockedInstanceDoNotEachWaitInTurn() {
        var stuck = open(frozen(draft(ORDER, "act").action("act", call -> pause())));
        var other = open(builder(draft(ORDER)).withoutWorkers().lockTimeout(Duration.ofMillis(500)));
        stuck.start("1");
        var poke = stuck.async().send("1", "poke");
        await().until(() -> paused.get() == 1);

        var calls = IntStream.range(0, 200)
                .mapToObj(n -> other.async().send("1", "cancel"))
                .toList();

        assertThat(calls.get(199))
                .failsWithin(Duration.ofSeconds(20))
                .withThrowableThat()
                .withCauseInstanceOf(ConflictException.class);
        resume.countDown();
        assertThat(poke.join().isApplied()).isTrue();
    }

    @Test
    void theTimeSpentWaitingForTheLockDoesNotCountAgainstTheCommitAfterTheAction() throws Exception {
        Assumptions.assumeTrue(kind != TestDatabase.Kind.SQLITE, "SQLite has one writer at a time");
        Wire wire = new Wire(database.pool());
        Duration timeout = Duration.ofSeconds(3);
        var store = open(builder(draft(ORDER, "act").action("act", call -> pause()), wire.source)
                .withoutWorkers()
                .lockTimeout(timeout));
        store.start("1");

        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            connection.createStatement().execute("SELECT id FROM detent_instance FOR UPDATE");
            var poke = store.async().send("1", "poke");
            awaitMoreTries(wire, poke);
            connection.rollback();
            await().pollDelay(timeout).until(() -> paused.get() == 1);
            connection.createStatement().execute("SELECT id FROM detent_instance FOR UPDATE");
            resume.countDown();
            awaitMoreTries(wire, poke);
            connection.rollback();

            assertThat(poke.join().isApplied()).isTrue();
        }
    }

    private static void awaitMoreTries(Wire wire, CompletableFuture<?> call) {
        int before = wire.connectionRequests.get();
        await().until(() -> call.isDone() || wire.connectionRequests.get() > before + 3);
    }
}
