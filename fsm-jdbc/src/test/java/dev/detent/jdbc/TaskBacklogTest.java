package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A backlog of tasks is claimed without a pause, and does not keep the poller from its other work. */
class TaskBacklogTest extends OnEngine {
    private static final int BACKLOG = 20;

    /** The number of tasks that have ended when the other work becomes due. */
    private static final int ENDED_WHEN_DUE = 5;

    /** A round uses the database to renew leases, to look for due work, and to claim each kind that is due. */
    private static final int MAX_ENDED_IN_A_ROUND = 4;

    private final Semaphore ends = new Semaphore(0);
    private final CompletableFuture<String> longTask = new CompletableFuture<>();
    private Wire wire;

    @AfterEach
    void endAllTasks() {
        ends.release(BACKLOG);
        longTask.complete("ok");
    }

    private WorkflowEngine engineWithBacklog(Duration lease) {
        wire = new Wire(database.pool());
        var engine = open(engine(wire.source).withoutWorkers().concurrency(4).lease(lease));
        var jobs = engine.register(job("backlog", id -> {
            ends.acquireUninterruptibly();
            return CompletableFuture.completedFuture("ok");
        }));
        start(jobs, BACKLOG);
        return engine;
    }

    private int count(String condition) {
        return database.rows("SELECT id FROM detent_work WHERE " + condition).size();
    }

    private int ended() {
        return BACKLOG - count("workflow = 'backlog'");
    }

    /**
     * Makes other work due during the backlog, and returns how many more tasks end before the poller does that work. A
     * task ends whenever the poller is about to use the database, so a slot is free again after every claim.
     */
    private int tasksAheadOf(WorkflowEngine engine, Runnable makeDue, BooleanSupplier isDone) {
        Thread poller = Thread.currentThread();
        AtomicInteger ended = new AtomicInteger();
        wire.beforeConnecting = () -> {
            if (Thread.currentThread() != poller) {
                return;
            }
            if (ended.get() == BACKLOG || (ended.get() >= ENDED_WHEN_DUE && isDone.getAsBoolean())) {
                wire.beforeConnecting = () -> {};
                endAllTasks();
            } else if (count("workflow = 'backlog' AND owner IS NOT NULL") > 0) {
                ends.release();
                ended.incrementAndGet();
                await().pollInterval(Duration.ofMillis(10)).until(() -> ended() == ended.get());
                if (ended.get() == ENDED_WHEN_DUE) {
                    makeDue.run();
                }
            }
        };
        engine.runDueWork();
        assertThat(ended()).isEqualTo(BACKLOG);
        return ended.get() - ENDED_WHEN_DUE;
    }

    @Test
    void aTimerDoesNotWaitForTheBacklog() {
        var engine = engineWithBacklog(Duration.ofDays(1));
        var orders = engine.register(draft(CHARGE).compile());
        orders.start("17");

        int ahead = tasksAheadOf(
                engine,
                () -> clock.advance(Duration.ofMinutes(30)),
                () -> count("kind = 'TIMER' AND owner IS NULL") == 0);

        assertThat(ahead).isBetween(0, MAX_ENDED_IN_A_ROUND);
        assertThat(state(orders, "17")).isEqualTo("Canceled");
    }

    /** A round gives out at most a thousand slots, and no task here ends, which would begin the next round. */
    @Test
    void aRoundThatLeavesSlotsFreeIsFollowedByAnotherAtOnce() {
        assumeTrue(kind == TestDatabase.Kind.SQLITE, "the poller is the same on every database");
        AtomicInteger begun = new AtomicInteger();
        var hanging = job("hanging", id -> {
            begun.incrementAndGet();
            return longTask;
        });
        var writer = open(engine().withoutWorkers()).register(hanging);
        IntStream.range(0, 3_001)
                .mapToObj(id -> writer.async().start("" + id))
                .toList()
                .forEach(CompletableFuture::join);

        open(engine().concurrency(4_000).pollInterval(Duration.ofDays(1)).lease(Duration.ofDays(3)))
                .register(hanging);

        await().untilAsserted(() -> assertThat(begun).hasValue(3_001));
    }

    @Test
    void theLeaseOfALongTaskIsRenewedDuringTheBacklog() {
        var engine = engineWithBacklog(Duration.ofMinutes(3));
        engine.register(job("long", id -> longTask)).start("17");
        long firstLeaseEnd = clock.millis() + Duration.ofMinutes(3).toMillis();

        int ahead = tasksAheadOf(
                engine,
                () -> clock.advance(Duration.ofMinutes(2)),
                () -> count("workflow = 'long' AND due_at > " + firstLeaseEnd) == 1);

        assertThat(ahead).isBetween(0, MAX_ENDED_IN_A_ROUND);
    }
}
