package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A task, an action or a delivery that hangs keeps only its own instance waiting. */
class StalledWorkTest extends OnEachDatabase {
    private static final int HUNG = 20;

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    private final CountDownLatch end = new CountDownLatch(1);
    private final AtomicInteger hanging = new AtomicInteger();

    @AfterEach
    void letGo() {
        end.countDown();
    }

    private String hangUnlessSound(String id) throws InterruptedException {
        if (!id.equals("sound")) {
            hanging.incrementAndGet();
            end.await();
        }
        return id;
    }

    /** Lets the hung items take all 16 slots, and then lets a lease pass. */
    private void fillTheSlotsAndWaitALease(String kind) {
        await().until(() -> hanging.get() == 16);
        for (int third = 0; third < 3; third++) {
            clock.advance(Duration.ofSeconds(10));
            String renewed =
                    "SELECT id FROM detent_work WHERE owner IS NOT NULL AND due_at = " + (clock.millis() + 30_000);
            await().until(() -> database.rows(renewed).size() >= 16);
        }
        await().until(() -> hanging.get() == HUNG);
        assertThat(registry.get("fsm.stalled").tag("kind", kind).counter().count())
                .isEqualTo(16);
        assertThat(log.containing("has been running for a whole lease")).hasSize(16);
    }

    private static void startAndPay(WorkflowStore<String, String, Void> store, String id) {
        store.start(id);
        store.fire(id, "pay");
    }

    @Test
    void hungTasksGiveUpTheirSlots() {
        var store = open(builder(draft(CHARGE, "charge").task("charge", attempt -> hangUnlessSound(attempt.id()))));
        IntStream.range(0, HUNG).forEach(id -> startAndPay(store, "" + id));
        fillTheSlotsAndWaitALease("task");

        startAndPay(store, "sound");

        await().until(() -> state(store, "sound").equals("Paid"));
        end.countDown();
        await().until(() -> store.queries().counts().equals(Map.of("Paid", HUNG + 1L)));
        assertThat(hanging).hasValue(HUNG);
    }

    @Test
    void hungDeliveriesGiveUpTheirSlots() {
        var store =
                open(builder(draft(ORDER)).outbox(message -> heard.add("delivered " + hangUnlessSound(message.id()))));
        IntStream.range(0, HUNG).forEach(id -> startAndPay(store, "" + id));
        fillTheSlotsAndWaitALease("message");

        startAndPay(store, "sound");

        await().until(() -> heard.contains("delivered sound"));
    }

    @Test
    void blockedActionsOfTimersGiveUpTheirSlotsAndThreads() {
        var store = open(builder(draft(CHARGE, "act").action("act", call -> hangUnlessSound(call.id()))));
        IntStream.range(0, HUNG).forEach(id -> store.start("" + id));
        clock.advance(Duration.ofMinutes(30));
        fillTheSlotsAndWaitALease("step");

        startAndPay(store, "sound");

        await().until(() -> state(store, "sound").equals("Paid"));
    }

    @Test
    void aCallThatWaitsBehindAHungActionCanBeInterruptedAndIsThenNeverTaken() throws InterruptedException {
        var store = store(draft(ORDER, "act").action("act", call -> hangUnlessSound(call.id())));
        store.start("1");
        var hung = store.async().send("1", "poke");
        await().until(() -> hanging.get() == 1);
        CompletableFuture<Throwable> thrown = new CompletableFuture<>();
        Thread caller = new Thread(() -> {
            Throwable failure = catchThrowable(() -> store.fire("1", "cancel"));
            thrown.complete(Thread.interrupted() ? failure : new AssertionError("the flag was lost"));
        });
        caller.start();
        await().until(() -> caller.getState() == Thread.State.WAITING);

        caller.interrupt();

        assertThat(thrown.join()).isInstanceOf(CancellationException.class);
        end.countDown();
        hung.join();
        store.fire("1", "pay");
        assertThat(triggers(store, "1")).containsExactly("(start)", "poke", "pay");
    }

    @Test
    void anEventDoesNotOvertakeTheTimeOutOfARunningAttempt() {
        String once = CHARGE.replace("attempts: 2, backoff: 1s, ", "");
        var store = open(builder(draft(once, "charge").task("charge", attempt -> hangUnlessSound(attempt.id())))
                .pollInterval(Duration.ofDays(1))
                .lease(Duration.ofDays(3)));
        startAndPay(store, "1");
        await().until(() -> hanging.get() == 1);
        clock.advance(Duration.ofHours(2));

        assertThat(store.fire("1", "cancel").isApplied()).isFalse();

        assertThat(state(store, "1")).isEqualTo("Failed");
    }

    @Test
    void anEventDoesNotOvertakeATimeOutThatThePollerFindsWhileTheEventIsLoading() {
        String once = CHARGE.replace("attempts: 2, backoff: 1s, ", "");
        Wire wire = new Wire(database.pool());
        var store = open(builder(
                        draft(once, "charge").task("charge", attempt -> hangUnlessSound(attempt.id())), wire.source)
                .lease(Duration.ofDays(3)));
        startAndPay(store, "1");
        await().until(() -> hanging.get() == 1);
        Thread caller = Thread.currentThread();
        wire.beforeConnecting = () -> {
            if (Thread.currentThread() == caller) {
                wire.beforeConnecting = () -> {};
                clock.advance(Duration.ofHours(2));
                int requests = wire.connectionRequests.get();
                await().until(() -> wire.connectionRequests.get() > requests + 10);
            }
        };

        assertThat(store.fire("1", "cancel").isApplied()).isFalse();

        assertThat(state(store, "1")).isEqualTo("Failed");
    }

    @Test
    void manySlowDeliveriesAreNotTakenForOneThatHangs() {
        List<Integer> stored = new CopyOnWriteArrayList<>();
        var store = open(builder(draft("states: A\ntransitions: {from: A, on: say, emit: said}"))
                .withoutWorkers()
                .outbox(message -> {
                    stored.add(database.rows("SELECT id FROM detent_message WHERE revision < " + message.revision())
                            .size());
                    clock.advance(Duration.ofSeconds(2));
                }));
        store.start("1");
        IntStream.range(0, 25).forEach(n -> store.fire("1", "say"));

        store.runDueWork();

        assertThat(stored).hasSize(25).allMatch(deliveredAndStillStored -> deliveredAndStillStored < 5);
        assertThat(counted("fsm.stalled")).isZero();
    }
}
