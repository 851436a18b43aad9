package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Work that fails is never given up, and never done twice under different keys. */
class FailingWorkTest extends OnEachDatabase {
    private static final String CAPTURE = """
            workflow: capture
            states:
              Capturing: {task: {run: capture, attempts: 2}}
              Captured: {final: true}
              Declined:
            transitions:
              - {from: Capturing, done: true, to: Captured}
              - {from: Capturing, on: decline, to: Declined}
              - {from: Declined, on: retry, to: Capturing}
            """;
    private static final String WITH_FAILED = CAPTURE + "  - {from: Capturing, failed: true, to: Declined}\n";

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    private final AtomicBoolean broken = new AtomicBoolean(true);
    private final List<String> keys = new CopyOnWriteArrayList<>();

    private WorkflowStore<String, String, Void> capturing(String yaml) {
        return store(draft(yaml).task("capture", attempt -> {
            keys.add(attempt.key());
            if (broken.get()) {
                throw new IOException("the reply was lost");
            }
            return "receipt";
        }));
    }

    private void pass(WorkflowStore<?, ?, ?> store, int minutes) {
        for (int minute = 0; minute < minutes; minute++) {
            clock.advance(Duration.ofMinutes(1));
            store.runDueWork();
        }
    }

    @Test
    void messagesAreDeliveredInOrderAfterAnOutageOfAnyLength() {
        List<Message> delivered = new CopyOnWriteArrayList<>();
        var store = open(builder(draft(ORDER)).withoutWorkers().outbox(message -> {
            if (broken.get()) {
                throw new IOException("the broker is down");
            }
            delivered.add(message);
        }));
        for (int id = 0; id < 5; id++) {
            store.start("" + id);
            store.fire("" + id, "pay");
        }
        pass(store, 45);
        store.fire("0", "ship");
        assertThat(store.queries().parked(10, null).items())
                .hasSize(5)
                .allMatch(parked -> parked.name().equals("paid"));

        broken.set(false);
        pass(store, 5);

        assertThat(delivered)
                .hasSize(11)
                .filteredOn(message -> message.id().equals("0"))
                .map(Message::name)
                .containsExactly("paid", "booked", "shipped");
        assertThat(store.queries().parked(10, null).items()).isEmpty();
        assertThat(counted("fsm.parked")).isEqualTo(5);
        assertThat(log.containing("is parked")).hasSize(5);
    }

    @Test
    void aTimerThatABadDeploymentHasParkedFiresAfterTheFix() {
        var bad = open(builder(draft(CHARGE, "act").action("act", call -> {
                    throw new IOException("a bug");
                }))
                .withoutWorkers()
                .parkAfter(2));
        bad.start("1");
        pass(bad, 35);
        assertThat(bad.queries().parked(10, null).items()).hasSize(1);
        bad.close();

        var fixed = store(CHARGE);
        pass(fixed, 5);

        assertThat(state(fixed, "1")).isEqualTo("Canceled");
        assertThat(fixed.queries().parked(10, null).items()).isEmpty();
    }

    @Test
    void aResultIsKeptIfTheDatabaseRejectsTheStepThatTakesIt() {
        broken.set(false);
        var store = capturing(CAPTURE.replace("done: true,", "done: true, emit: captured,"));
        rejectRowsOf("detent_message", "1");
        store.start("1");
        pass(store, 35);

        assertThat(keys).hasSize(1);
        assertThat(state(store, "1")).isEqualTo("Capturing");
        assertThat(store.queries().parked(10, null).items()).hasSize(1);

        database.execute(
                kind() == TestDatabase.Kind.POSTGRESQL
                        ? "ALTER TABLE detent_message DROP CONSTRAINT detent_message_id_check"
                        : "DROP TRIGGER no");
        pass(store, 5);

        assertThat(state(store, "1")).isEqualTo("Captured");
        assertThat(keys).hasSize(1);
    }

    @Test
    void aResultIsRecordedOnceIfTheDatabaseRejectsALaterStep() {
        var store = capturing("""
                workflow: capture
                data: {past: {type: timestamp, default: "1970-01-01T00:00:00Z"}}
                states: {Capturing: {task: {run: capture, attempts: 1}}, Declined: , Closed: {final: true}}
                transitions:
                  - {from: Capturing, done: true, to: Closed}
                  - {from: Capturing, failed: true, to: Declined}
                  - {from: Declined, at: past, emit: closed, to: Closed}
                """);
        rejectRowsOf("detent_message", "1");
        store.start("1");
        pass(store, 35);

        assertThat(keys).hasSize(1);
        assertThat(state(store, "1")).isEqualTo("Declined");
        assertThat(store.queries().history("1", 10, null).items())
                .filteredOn(entry -> entry.kind() == HistoryEntry.Kind.ATTEMPTED)
                .singleElement()
                .satisfies(entry -> assertThat(entry.trigger()).endsWith("failed"));
        assertThat(store.queries().parked(10, null).items()).hasSize(1);
    }

    @Test
    void aFailureThatNoTransitionTakesIsParkedAndRetriedWithItsKey() {
        var store = capturing(CAPTURE);
        store.start("1");
        pass(store, 10);

        assertThat(store.queries().parked(10, null).items())
                .extracting(ParkedWork::id, ParkedWork::kind, ParkedWork::name, ParkedWork::tries, ParkedWork::error)
                .containsExactly(tuple("1", ParkedWork.Kind.TASK, "capture", 2, "the reply was lost"));
        assertThat(registry.get("fsm.parked").tag("kind", "task").counter().count())
                .isEqualTo(1);

        broken.set(false);
        assertThat(store.operator("on-call", "the gateway is back").retry("1").retried())
                .isEqualTo(1);
        store.runDueWork();

        assertThat(state(store, "1")).isEqualTo("Captured");
        assertThat(keys).hasSize(3).containsOnly(keys.get(0));
        assertThat(database.rows("SELECT item FROM detent_work")).isEmpty();
        assertThat(store.queries().history("1", 100, null).items())
                .filteredOn(entry -> entry.kind() == HistoryEntry.Kind.RETRIED)
                .extracting(HistoryEntry::actor, HistoryEntry::reason)
                .containsExactly(tuple(Optional.of("on-call"), Optional.of("the gateway is back")));
    }

    @Test
    void aLaterVersionsTransitionTakesAParkedFailure() {
        var first = capturing(CAPTURE);
        first.start("1");
        first.runDueWork();

        var second = capturing(WITH_FAILED + "version: 2");
        second.runDueWork();

        assertThat(state(second, "1")).isEqualTo("Declined");
        assertThat(keys).hasSize(2);
        assertThat(database.rows("SELECT item FROM detent_work")).isEmpty();
    }

    @Test
    void leavingTheStateOfAParkedTaskTakesTheTaskOffTheList() {
        var store = capturing(CAPTURE);
        store.start("1");
        store.runDueWork();

        store.fire("1", "decline");

        assertThat(store.queries().parked(10, null).items()).isEmpty();
        assertThat(store.retryParked("1")).isZero();
    }

    @Test
    void aCaptureThatLostItsReplyIsRepeatedWithTheSameKey() {
        var store = capturing(WITH_FAILED);
        store.start("1");
        store.runDueWork();
        broken.set(false);

        store.fire("1", "retry");
        store.runDueWork();

        assertThat(state(store, "1")).isEqualTo("Captured");
        assertThat(keys).hasSize(3).containsOnly(keys.get(0));
    }

    @Test
    void aRepeatingTimerFiresOnceAfterAnOutageAndKeepsItsRhythm() {
        var store = store("states: Watching\ntransitions: {from: Watching, after: 7m, emit: remind, to: Watching}");
        store.start("1");
        Instant started = clock.instant();

        clock.advance(Duration.ofHours(6));
        store.runDueWork();

        assertThat(heard).containsOnlyOnce("emitted remind");
        assertThat(store.find("1").orElseThrow().nextDeadline()).contains(started.plus(Duration.ofMinutes(52 * 7)));
    }

    @Test
    void messagesThatNoStoreDeliversAreReportedAndSoIsThePurgeThatTheyBlock() {
        var store = open(builder(draft(ORDER)));
        store.start("1");
        Stream.of("pay", "ship").forEach(event -> store.fire("1", event));

        await().until(() -> registry.get("fsm.undelivered").gauge().value() == 3);
        await().until(() -> log.containing("no running store has an outbox").size() == 1);
        assertThat(store.purge(Duration.ZERO)).isZero();
        assertThat(log.containing("purge has kept 1 finished instance")).hasSize(1);
    }
}
