package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.detent.dsl.WorkflowDraft;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkersTest extends OnEachDatabase {
    private final CompletableFuture<String> bank = new CompletableFuture<>();
    private final List<String> attempts = new CopyOnWriteArrayList<>();

    private WorkflowDraft<String, String, Void> slowCharge() {
        return draft(CHARGE, "charge").asyncTask("charge", attempt -> {
            attempts.add(attempt.key() + " " + attempt.number());
            return bank;
        });
    }

    private void payAndAwaitTheAttempt(WorkflowStore<String, String, Void> store) {
        store.start("17");
        store.fire("17", "pay");
        await().until(() -> attempts.size() == 1);
    }

    @Test
    void manyNodesFireEachTimerAndRunEachTaskOnce() {
        var writer = store(CHARGE);
        IntStream.range(0, 120).forEach(id -> writer.start("" + id));
        IntStream.range(0, 60).forEach(id -> writer.fire("" + id, "pay"));
        clock.advance(Duration.ofMinutes(30));
        IntStream.range(0, 3).forEach(node -> open(builder(draft(CHARGE)).concurrency(4)));

        await().until(() -> writer.queries().counts().equals(Map.of("Paid", 60L, "Canceled", 60L)));
        assertThat(actions).hasValue(60);
        assertThat(heard)
                .filteredOn(line -> line.startsWith("charged"))
                .hasSize(60)
                .doesNotHaveDuplicates();
    }

    @Test
    void noConnectionIsHeldDuringATask() {
        Wire wire = new Wire(database.pool());
        var store = open(builder(slowCharge(), wire.source));
        payAndAwaitTheAttempt(store);

        await().until(() -> wire.borrowed.get() == 0);
        bank.complete("receipt");
        await().until(() -> state(store, "17").equals("Paid"));
        assertThat(triggers(store, "17"))
                .containsExactly("(start)", "pay", "attempt 1 of 2 at 'charge' succeeded", "done:charge");
    }

    @Test
    void aTaskWhoseEndingNoTransitionTakesRunsOnce() {
        var store = store("states: {A: {task: {run: charge}}}\ntransitions: {from: A, on: stay}");
        store.start("17");
        store.runDueWork();

        assertThat(triggers(store, "17")).hasSize(3).endsWith("done:charge");
        assertThat(database.rows("SELECT name FROM detent_work")).isEmpty();
    }

    @Test
    void aChargeThatSucceedsAfterTheOrderWasCanceledIsLate() {
        var store = open(builder(slowCharge()));
        payAndAwaitTheAttempt(store);
        store(CHARGE).fire("17", "cancel");
        bank.complete("receipt");

        await().until(() -> heard.contains("late receipt in Canceled"));
        assertThat(triggers(store, "17"))
                .containsExactly("(start)", "pay", "cancel", "attempt 1 of 2 at 'charge' late");
        await().until(() -> database.rows("SELECT item FROM detent_work WHERE kind = 'TASK'")
                .isEmpty());
    }

    @Test
    void afterItsStateWasLeftOnlyAFirstAttemptThatMayHaveBegunIsMade() {
        var store = store(slowCharge());
        bank.completeExceptionally(new IOException("declined"));
        Stream.of("retried", "claimed", "unbegun").forEach(store::start);
        store.fire("retried", "pay");
        store.runDueWork();
        store.fire("claimed", "pay");
        claimTasksAndDie();
        store.fire("unbegun", "pay");

        Stream.of("retried", "claimed", "unbegun").forEach(id -> store.fire(id, "cancel"));
        clock.advance(Duration.ofMinutes(1));
        store.runDueWork();

        assertThat(attempts).hasSize(2).allMatch(attempt -> attempt.endsWith(" 1"));
        assertThat(heard).endsWith("late null in Canceled");
        assertThat(triggers(store, "unbegun")).containsExactly("(start)", "pay", "cancel");
    }

    @Test
    void theTaskOfADeadNodeIsRunAgainWithItsKeyOnceItsLeaseEnds() {
        var dying = open(builder(slowCharge()));
        payAndAwaitTheAttempt(dying);
        dying.close();
        var heir = store(draft(CHARGE, "charge")
                .task("charge", attempt -> attempts.add(attempt.key() + " " + attempt.number())));

        clock.advance(Duration.ofSeconds(29));
        heir.runDueWork();
        assertThat(attempts).hasSize(1);
        clock.advance(Duration.ofSeconds(1));
        heir.runDueWork();
        assertThat(attempts).containsExactly(attempts.get(0), attempts.get(0));
        assertThat(state(heir, "17")).isEqualTo("Paid");
    }

    @Test
    void aLiveNodeKeepsItsLease() {
        payAndAwaitTheAttempt(open(builder(slowCharge())));
        var rival = store(slowCharge());
        for (int round = 0; round < 3; round++) {
            clock.advance(Duration.ofSeconds(20));
            await().until(() -> database.rows("SELECT due_at FROM detent_work WHERE kind = 'TASK'")
                    .equals(List.of("" + (clock.millis() + 30_000))));
            rival.runDueWork();
        }

        assertThat(attempts).hasSize(1);
    }

    @Test
    void anAttemptThatNeverEndsTimesOutAndItsSuccessStillCounts() {
        var store = open(builder(slowCharge()));
        payAndAwaitTheAttempt(store);
        clock.advance(Duration.ofHours(1));
        await().until(() -> triggers(store, "17").contains("attempt 1 of 2 at 'charge' failed"));
        bank.complete("receipt");

        await().until(() -> state(store, "17").equals("Paid"));
    }

    @Test
    void aTimerThatKeepsFailingIsParkedCountedAndRetried() {
        AtomicBoolean broken = new AtomicBoolean(true);
        var store = open(builder(draft(CHARGE, "act").action("act", call -> {
                    actions.incrementAndGet();
                    if (broken.get()) {
                        throw new IOException("down\0");
                    }
                }))
                .withoutWorkers()
                .parkAfter(3));
        Stream.of("17", "18").forEach(store::start);
        for (int round = 0; round < 5; round++) {
            clock.advance(Duration.ofMinutes(30));
            store.runDueWork();
        }

        assertThat(actions).hasValue(10);
        assertThat(registry.get("fsm.parked").tag("kind", "timer").counter().count())
                .isEqualTo(2);
        assertThat(all(after -> store.queries().parked(1, after)))
                .allMatch(parked -> parked.error().contains("down"))
                .extracting(ParkedWork::id, ParkedWork::name, ParkedWork::tries)
                .containsExactly(tuple("17", "after 30m", 5), tuple("18", "after 30m", 5));
        broken.set(false);
        assertThat(store.retryParked("17")).isEqualTo(1);
        store.runDueWork();
        assertThat(store.queries().counts()).isEqualTo(Map.of("Canceled", 1L, "New", 1L));
    }

    @Test
    void aTaskThatKillsEachNodeIsParked() {
        var dying = open(builder(slowCharge()));
        payAndAwaitTheAttempt(dying);
        dying.close();
        clock.advance(Duration.ofMinutes(1));
        var heir = open(builder(slowCharge()).withoutWorkers().parkAfter(1));
        heir.runDueWork();

        assertThat(attempts).hasSize(1);
        assertThat(heir.queries().parked(10, null).items())
                .singleElement()
                .extracting(ParkedWork::kind)
                .isEqualTo(ParkedWork.Kind.TASK);
    }
}
