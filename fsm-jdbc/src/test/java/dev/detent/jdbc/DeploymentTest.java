package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Versions are deployed and taken back, and nobody touches the instances that wait. */
class DeploymentTest extends OnEachDatabase {
    private static final String CLAIM = """
            workflow: claim
            version: %d
            states: {Live: {states: {Open: }}, Closed: {final: true}}
            transitions:
              - {from: Open, after: %s, emit: nudge}
              - {from: %s, after: %s, to: Closed}
              - {from: Open, on: ask, emit: answer}
            """;
    private static final String WITHOUT_TIMER = """
            workflow: ticket
            states: {Open: , Closed: {final: true}}
            transitions:
              - {from: Open, on: reply, to: Open}
              - {from: Open, on: close, to: Closed}
            """;
    private static final String WITH_TIMER = WITHOUT_TIMER + "  - {from: Open, after: 10h, to: Closed}\nversion: 2";
    private static final String INVOICE = """
            workflow: invoice
            data: {amount: {type: int, default: 0}}
            events: {go: , back: , add: {n: int}}
            states: [A, B]
            transitions:
              - {from: A, on: go, to: B}
              - {from: B, on: back, to: A}
              - {from: [A, B], on: add, set: {amount: event.n}}
            """;

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    private void assertClosesAfter(WorkflowStore<String, String, Void> store, Duration wait) {
        store.runDueWork();
        clock.advance(wait.minusMillis(1));
        store.runDueWork();
        assertThat(state(store, "1")).isEqualTo("Open");
        clock.advance(Duration.ofMillis(1));
        store.runDueWork();
        assertThat(state(store, "1")).isEqualTo("Closed");
    }

    @ParameterizedTest
    @CsvSource({"45s, Open, 6d, 24", "30s, Live, 7d, 48", "2h, Open, 11d, 144", "10s, Live, 123h, 3"})
    void aChangedTimerIsDueAtTheEntryPlusItsNewDelayAndAFiredOneStaysFired(
            String nudge, String owner, String close, int hoursLeft) {
        var first = store(CLAIM.formatted(1, "30s", "Open", "7d"));
        first.start("1");
        clock.advance(Duration.ofDays(5));
        first.runDueWork();
        first.close();

        var second = store(CLAIM.formatted(2, nudge, owner, close));

        assertThat(second.find("1").orElseThrow().nextDeadline())
                .contains(clock.instant().plus(Duration.ofHours(hoursLeft)));
        assertClosesAfter(second, Duration.ofHours(hoursLeft));
        assertThat(heard).containsOnlyOnce("emitted nudge");
    }

    @Test
    void anAddedTimerCountsFromTheLatestEntryAndReadingDoesNotMoveIt() {
        var first = store(WITHOUT_TIMER);
        first.start("1");
        clock.advance(Duration.ofHours(30));
        first.fire("1", "reply");
        Instant deadline = clock.instant().plus(Duration.ofHours(10));
        var second = store(WITH_TIMER);

        for (int read = 0; read < 2; read++) {
            clock.advance(Duration.ofHours(2));
            assertThat(second.find("1").orElseThrow().nextDeadline()).contains(deadline);
        }
        assertClosesAfter(second, Duration.ofHours(6));
    }

    @Test
    void theWorkersFireAnAddedTimerOfEveryInstanceAlsoOfThoseThatAnOldNodeStartsLater() {
        var first = store(WITHOUT_TIMER);
        IntStream.range(0, 600)
                .mapToObj(id -> first.async().start("" + id))
                .toList()
                .forEach(CompletableFuture::join);
        clock.advance(Duration.ofDays(365));

        var second = open(builder(draft(WITH_TIMER)));

        await().until(() -> second.queries().counts().equals(Map.of("Closed", 600L)));
        first.start("late");
        clock.advance(Duration.ofHours(10));
        await().until(() -> state(second, "late").equals("Closed"));
    }

    @Test
    void anEventDoesNotOvertakeATimerThatHasBeenShortened() {
        store(CLAIM.formatted(1, "1m", "Open", "30h")).start("1");
        clock.advance(Duration.ofHours(25));

        var second = store(CLAIM.formatted(2, "1m", "Open", "20h"));

        assertThat(second.fire("1", "ask").isApplied()).isFalse();
        assertThat(state(second, "1")).isEqualTo("Closed");
    }

    @Test
    void aFieldThatIsMissingIsKeptUntilItIsDroppedAndARefusalWritesNothing() {
        store(INVOICE).startWith("1", Map.of("amount", 500));
        String without = INVOICE.replace("amount", "total");
        var second = store(without + "version: 2");
        List<String> before = database.contents();

        second.fire("1", "back");
        assertThat(database.contents()).isEqualTo(before);

        second.fire("1", "go");
        assertThat(second.find("1").orElseThrow().snapshot()).contains("\"amount\":500");

        var third = store(without + "version: 3\ndropped: [amount]");
        third.fire("1", "back");
        assertThat(database.rows("SELECT snapshot FROM detent_instance"))
                .singleElement()
                .asString()
                .doesNotContain("amount");
    }

    @Test
    void aRenamedFieldKeepsItsValueWhileTwoVersionsTakeTurns() {
        var first = store(INVOICE);
        var second = store(
                INVOICE.replace("amount", "total").replace("default: 0", "default: 0, was: amount") + "version: 2");
        first.startWith("1", Map.of("amount", 500));

        assertThat(second.find("1").orElseThrow().data()).isEqualTo(Map.of("total", 500L));
        second.fire("1", "add", Map.of("n", 700));
        assertThat(first.find("1").orElseThrow().data()).isEqualTo(Map.of("amount", 700L));
        first.fire("1", "add", Map.of("n", 900));
        assertThat(second.find("1").orElseThrow().data()).isEqualTo(Map.of("total", 900L));
    }

    @Test
    void theOlderVersionsTimersApplyAgainOnceTheNewerVersionHasGone() {
        var first = store(CLAIM.formatted(1, "1h", "Open", "2d"));
        var second = store(CLAIM.formatted(2, "1h", "Open", "9d"));
        second.start("1");
        clock.advance(Duration.ofDays(1));
        second.runDueWork();
        first.runDueWork();
        assertThat(database.rows("SELECT name FROM detent_work WHERE kind = 'TIMER'"))
                .containsExactly("after 9d");

        second.close();

        assertClosesAfter(first, Duration.ofDays(1));
        assertThat(heard).containsOnlyOnce("emitted nudge");
    }

    @Test
    void theOlderVersionCountsWhatItCannotServeAndStillDeliversItsMessages() {
        var second = store(ORDER.replace("Paid: ,", "Paid: , Held: ,")
                        .replace("emit: shipped, to: Shipped", "emit: shipped, to: Held")
                + "  - {from: Held, after: 1h, to: Shipped}\nversion: 2");
        for (String id : List.of("1", "2", "3")) {
            second.start(id);
            second.fire(id, "pay");
        }
        Stream.of("1", "2").forEach(id -> second.fire(id, "ship"));
        second.close();
        List<String> delivered = new CopyOnWriteArrayList<>();

        var first = open(builder(draft(ORDER)).withoutWorkers().outbox(message -> delivered.add(message.id())));
        clock.advance(Duration.ofDays(1));
        first.runDueWork();

        assertThat(delivered).containsExactlyInAnyOrder("1", "1", "1", "2", "2", "2", "3", "3");
        assertThat(registry.get("fsm.stranded").tag("version", "1").gauge().value())
                .isEqualTo(2);
        assertThat(log.containing("version 1 cannot restore 2 instances")).hasSize(1);
        assertThat(first.queries().parked(10, null).items()).isEmpty();
        assertThat(first.fire("3", "ship").isApplied()).isTrue();
        assertThatThrownBy(() -> first.find("1")).hasMessageContaining("written by version 2");

        first.close();
        var again = store(ORDER.replace("Paid: ,", "Paid: , Held: ,")
                + "  - {from: Held, after: 1h, to: Shipped}\n  - {from: Paid, on: write, to: Held}\nversion: 3");
        again.runDueWork();
        assertThat(again.queries().counts()).isEqualTo(Map.of("Shipped", 3L));
    }

    @Test
    void theOlderVersionRunsATaskThatTheNewerOneStarted() {
        var second = store(CHARGE + "version: 2");
        second.start("1");
        second.fire("1", "pay");
        second.close();

        var first = store(CHARGE);
        first.runDueWork();

        assertThat(heard).containsOnlyOnce("charged 1");
        assertThat(state(first, "1")).isEqualTo("Paid");
    }
}
