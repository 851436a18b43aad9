package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.detent.Workflow;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Workflows share an engine's workers, and none can keep them from the others. */
class EngineFairnessTest extends OnEngine {
    private final CompletableFuture<String> bank = new CompletableFuture<>();
    private final AtomicInteger begun = new AtomicInteger();

    @AfterEach
    void endBlockedWork() {
        bank.complete("receipt");
    }

    private Workflow<String, String, Void> slowJob(String name) {
        return job(name, id -> {
            begun.incrementAndGet();
            return bank;
        });
    }

    private List<String> claims() {
        return database.rows(
                "SELECT workflow, count(*) FROM detent_work WHERE owner IS NOT NULL GROUP BY 1 ORDER BY 1");
    }

    @Test
    void theConcurrencyIsDividedAmongTheWorkflows() {
        var engine = open(engine().withoutWorkers().concurrency(7));
        var stores = Stream.of("a", "b", "c")
                .map(name -> engine.register(slowJob(name)))
                .toList();
        start(stores.get(0), 1);
        start(stores.get(1), 10);
        start(stores.get(2), 10);
        var running = CompletableFuture.runAsync(engine::runDueWork, task -> new Thread(task).start());
        await().until(() -> begun.get() >= 7);

        assertThat(claims()).containsExactly("a|1", "b|3", "c|3");
        bank.complete("receipt");
        running.join();
        assertThat(stores).map(OnEngine::done).containsExactly(1L, 10L, 10L);
    }

    @Test
    void workflowsTakeTurnsAtASingleSlot() {
        var engine = open(engine().withoutWorkers().concurrency(1));
        Stream.of("a", "b", "c").forEach(name -> start(engine.register(quickJob(name)), 2));
        engine.runDueWork();

        assertThat(heard)
                .filteredOn(line -> line.startsWith("ran"))
                .containsExactly("ran a", "ran b", "ran c", "ran a", "ran b", "ran c");
    }

    @Test
    void aWorkflowAloneGetsAllSlots() {
        start(open(engine().concurrency(4)).register(slowJob("slow")), 6);

        await().until(() -> claims().equals(List.of("slow|4")));
    }

    @Test
    void tasksThatHangLeaveRoomForAnotherWorkflow() {
        var engine = open(engine().concurrency(4));
        var quick = engine.register(quickJob("quick"));
        start(engine.register(slowJob("slow")), 10);
        await().until(() -> begun.get() == 3);
        start(quick, 5);

        await().until(() -> done(quick) == 5);
        assertThat(begun).hasValue(3);
    }

    @Test
    void timersWhoseActionsBlockLeaveAThreadForAnotherWorkflow() {
        var gate = new CountDownLatch(1);
        var engine = open(engine());
        var quick = engine.register(quickJob("quick"));
        var blocking = draft(CHARGE, "act").action("act", call -> {
            begun.incrementAndGet();
            gate.await();
        });
        start(engine.register(blocking.compile()), 20);
        try {
            clock.advance(Duration.ofMinutes(30));
            await().until(() -> begun.get() == 15);
            start(quick, 3);

            await().until(() -> done(quick) == 3);
        } finally {
            gate.countDown();
        }
    }

    @Test
    void aStoreThatRunsItsDueWorkWaitsForASlot() {
        var engine = open(engine().concurrency(1));
        var quick = engine.register(quickJob("quick"));
        engine.register(slowJob("slow")).start("17");
        await().until(() -> begun.get() == 1);
        quick.start("17");
        var running = new CompletableFuture<Long>();
        Thread thread = new Thread(() -> {
            quick.runDueWork();
            running.complete(done(quick));
        });
        thread.start();
        await().until(() -> running.isDone() || thread.getState() == Thread.State.TIMED_WAITING);
        bank.complete("receipt");

        assertThat(running.join()).isEqualTo(1);
    }

    /** Makes the database refuse to claim or to delete the work of the workflow {@code broken}. */
    private void reject(String write) {
        if (kind == TestDatabase.Kind.SQLITE) {
            database.execute("CREATE TRIGGER no BEFORE " + write + " ON detent_work WHEN old.workflow = 'broken'"
                    + " BEGIN SELECT RAISE(ABORT, 'no'); END");
        } else if (kind.isMySqlOrMariaDb()) {
            database.execute("CREATE TRIGGER no BEFORE " + write
                    + " ON detent_work FOR EACH ROW IF old.workflow = 'broken' THEN SIGNAL SQLSTATE '45000'; END IF");
        } else {
            database.execute("CREATE FUNCTION no() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$");
            database.execute("CREATE TRIGGER no BEFORE " + write + " ON detent_work FOR EACH ROW"
                    + " WHEN (old.workflow = 'broken') EXECUTE FUNCTION no()");
        }
    }

    private void stopRejecting() {
        database.execute(kind != TestDatabase.Kind.POSTGRESQL ? "DROP TRIGGER no" : "DROP TRIGGER no ON detent_work");
    }

    @Test
    void aWorkflowThatCannotClaimIsReportedAfterTheOthersHaveRun() {
        var engine = open(engine().withoutWorkers().concurrency(1));
        var broken = engine.register(quickJob("broken"));
        var sound = engine.register(quickJob("sound"));
        List.of(broken, sound).forEach(store -> start(store, 3));
        reject("UPDATE");

        assertThatThrownBy(engine::runDueWork).isInstanceOf(StoreException.class);
        assertThat(List.of(done(broken), done(sound))).containsExactly(0L, 3L);
    }

    @Test
    void aWorkflowThatCannotStoreItsResultsKeepsNoSlotAndRecovers() {
        List<String> delivered = new CopyOnWriteArrayList<>();
        var engine = open(engine().concurrency(1));
        reject("DELETE");
        for (String name : List.of("broken", "sound")) {
            var store = engine.register(
                    draft(named(name, ORDER)).compile(), settings -> settings.outbox(message -> delivered.add(name)));
            store.start("17");
            store.fire("17", "pay");
            await().until(() -> Collections.frequency(delivered, name) == 2);
        }

        await().until(() -> delivered.equals(List.of("broken", "broken", "sound", "sound")));
        stopRejecting();
        await().until(() -> database.rows("SELECT item FROM detent_work").isEmpty());
        assertThat(delivered).containsExactly("broken", "broken", "sound", "sound");
    }

    @Test
    void aLockedRowOfOneWorkflowDoesNotStopThePoller() throws SQLException {
        assumeTrue(kind == TestDatabase.Kind.POSTGRESQL, "SQLite has no locks on rows");
        Queue<RecordedStatements.Sent> sent = new ConcurrentLinkedQueue<>();
        var engine = open(engine(new RecordedStatements(sent).of(database.pool())));
        var quick = engine.register(quickJob("quick"));
        var orders = engine.register(
                draft(ORDER).compile(),
                settings -> settings.outbox(message -> {
                    begun.incrementAndGet();
                    bank.join();
                }));
        orders.start("17");
        orders.fire("17", "pay");
        await().until(() -> begun.get() == 1);
        try (Connection other = database.connect()) {
            other.setAutoCommit(false);
            other.createStatement().execute("SELECT 1 FROM detent_work FOR UPDATE");
            bank.complete("receipt");
            // The poller stores the delivery a second time only if the first try has met the lock.
            await().until(() -> sent.stream()
                            .filter(statement -> statement.text().contains("DELETE FROM detent_message"))
                            .count()
                    >= 2);
            start(quick, 3);

            await().until(() -> done(quick) == 3);
        }
        await().until(() -> database.rows("SELECT item FROM detent_work").isEmpty());
        assertThat(begun).hasValue(2);
    }
}
