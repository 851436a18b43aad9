package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A backlog of journal entries to delete does not keep a node from its other periodic work. */
class MaintenanceBacklogTest extends OnDatabase {
    private static final Duration RETENTION = Duration.ofDays(1);

    @Override
    TestDatabase.Kind kind() {
        return TestDatabase.Kind.SQLITE;
    }

    /** Stores two messages, and a whole page of expired entries that the database keeps, so that the backlog lasts. */
    @BeforeEach
    void storeAnEndlessBacklog() {
        var writer = store(ORDER);
        IntStream.range(0, 1_000)
                .mapToObj(id -> writer.async().start("" + id))
                .toList()
                .forEach(CompletableFuture::join);
        writer.fire("0", "pay");
        writer.close();
        clock.advance(RETENTION.multipliedBy(2));
        database.execute("CREATE TRIGGER keep BEFORE DELETE ON detent_history BEGIN SELECT RAISE(IGNORE); END");
    }

    @Test
    void theGaugesAreUpdated() {
        open(builder(draft(ORDER)).journalRetention(RETENTION));

        await().until(() -> registry.find("fsm.undelivered").gauges().stream().anyMatch(gauge -> gauge.value() == 2));
    }

    @Test
    void aNodeAnnouncesItselfWhileACallerRunsTheDueWork() {
        Wire wire = new Wire(database.pool());
        var store = open(builder(draft(ORDER), wire.source).journalRetention(RETENTION));
        FutureTask<Void> dueWork = new FutureTask<>(store::runDueWork, null);
        Thread caller = new Thread(dueWork);
        AtomicInteger requests = new AtomicInteger();
        wire.beforeConnecting = () -> requests.addAndGet(Thread.currentThread() == caller ? 1 : 0);
        caller.start();
        await().until(() -> requests.get() > 20);

        clock.advance(Duration.ofMinutes(1));

        await().until(() -> !database.rows("SELECT owner FROM detent_node WHERE alive_until > " + clock.millis())
                .isEmpty());
        store.close();
        assertThat(dueWork).succeedsWithin(Duration.ofMinutes(1));
    }
}
