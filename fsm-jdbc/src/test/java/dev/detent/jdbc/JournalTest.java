package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.SendOptions;
import dev.detent.dsl.WorkflowDraft;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JournalTest extends OnEachDatabase {
    private static final String CARD = "4111-1111";
    private static final String PAYMENT = """
            workflow: payment
            data:
              total: {type: decimal, default: 0}
              card: {type: string, default: "", sensitive: true}
              receipt: {type: string, default: ""}
            events: {pay: {amount: decimal, number: string}, cancel: }
            states:
              New:
              Charging: {task: {run: charge, attempts: 2, result: {receipt: string}}}
              Paid: {final: true}
            transitions:
              - from: New
                on: pay
                if: event.amount > 0
                reason: nothing to pay
                set: {total: event.amount, card: event.number}
                emit: charging
                to: Charging
              - {from: Charging, done: true, set: {receipt: event.receipt}, to: Paid}
            """;
    private static final SendOptions BY_CLERK = SendOptions.none().withActor("clerk");

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    private static Map<String, Object> payment(String amount) {
        return Map.of("amount", new BigDecimal(amount), "number", CARD, "undeclared", "x");
    }

    private WorkflowDraft<String, String, Void> failingOnce() {
        return draft(PAYMENT, "charge").task("charge", attempt -> {
            if (attempt.number() == 1) {
                throw new IOException("the card " + CARD + " was declined");
            }
            return Map.of("receipt", "r-1");
        });
    }

    private static List<HistoryEntry> journal(WorkflowStore<String, String, Void> store) {
        return all(after -> store.queries().history("1", 1, after));
    }

    @Test
    void theJournalHasWhoSentWhatAndWhatItChanged() {
        var store = store(failingOnce());
        store.start("1");
        store.fire("1", "cancel");
        store.fire("1", "cancel", null, BY_CLERK);
        store.fire("1", "pay", payment("0"), SendOptions.none().withKey("k-0"));
        store.async()
                .send("1", "pay", payment("12.50"), BY_CLERK.withKey("k-1"))
                .join();
        store.runDueWork();

        List<HistoryEntry> journal = journal(store);

        assertThat(journal)
                .map(entry -> entry.revision() + " " + entry.kind() + " "
                        + entry.actor().orElse("-") + " "
                        + entry.reason().or(entry::error).orElse("-"))
                .containsExactly(
                        "0 STARTED - -",
                        "0 REFUSED clerk 'New' does not take 'cancel'",
                        "0 REFUSED - nothing to pay",
                        "1 APPLIED clerk -",
                        "2 ATTEMPTED - the card *** was declined",
                        "3 ATTEMPTED - -",
                        "4 APPLIED - -");
        assertThat(journal.get(0).changes()).containsEntry("receipt", Map.of("to", ""));
        assertThat(journal.get(3).payload()).isEqualTo(Map.of("amount", new BigDecimal("12.50"), "number", "***"));
        assertThat(journal.get(3).changes())
                .isEqualTo(Map.of(
                        "total",
                        Map.of("from", 0L, "to", new BigDecimal("12.50")),
                        "card",
                        Map.of("from", "***", "to", "***")));
        assertThat(journal.get(6).payload()).isEqualTo(Map.of("receipt", "r-1"));
        assertThat(journal.get(6).changes()).isEqualTo(Map.of("receipt", Map.of("from", "", "to", "r-1")));
    }

    @Test
    void aSensitiveValueIsOnlyInTheSnapshot() {
        var store = open(builder(draft(PAYMENT, "charge").task("charge", attempt -> {
                    throw new IOException("no funds on " + CARD);
                }))
                .withoutWorkers()
                .parkAfter(1)
                .outbox(message -> {
                    throw new IOException("cannot send " + message.snapshot());
                }));
        store.start("1");
        store.fireOnce("1", "k", "pay", payment("5"));
        store.runDueWork();

        assertThat(store.queries().parked(10, null).items())
                .hasSize(2)
                .allMatch(parked -> parked.error().contains("***"));
        assertThat(Stream.of(
                                "SELECT detail FROM detent_history",
                                "SELECT outcome FROM detent_outcome",
                                "SELECT error FROM detent_work")
                        .flatMap(query -> database.rows(query).stream()))
                .noneMatch(row -> row.contains(CARD));
        assertThat(log.lines).isNotEmpty().noneMatch(line -> line.contains(CARD));
        assertThat(store.find("1").orElseThrow().data()).containsEntry("card", CARD);
    }

    @Test
    void entriesAndKeysAreDeletedAfterTheirOwnRetentions() {
        var store = open(builder(draft(ORDER))
                .withoutWorkers()
                .journalRetention(Duration.ofDays(30))
                .keyRetention(Duration.ofDays(7)));
        store.start("1");
        store.fireOnce("1", "old", "poke");
        clock.advance(Duration.ofDays(25));
        store.fireOnce("1", "new", "poke");
        store.runDueWork();
        assertThat(journal(store)).hasSize(3);
        assertThat(database.rows("SELECT event_key FROM detent_outcome")).containsExactly("new");

        clock.advance(Duration.ofDays(6));
        store.runDueWork();

        assertThat(journal(store)).map(HistoryEntry::revision).containsExactly(2L);
        store.fireOnce("1", "new", "poke");
        assertThat(actions).hasValue(2);
    }

    @Test
    void listenersNeverHearOfWhatTheCallerRolledBack() throws SQLException {
        var store = store(ORDER);
        Stream.of("1", "2").forEach(store::start);
        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            var transaction = store.within(connection);
            transaction.fire("1", "pay");
            connection.rollback();
            transaction.commit();

            transaction.fire("1", "pay");
            connection.rollback();
            transaction.afterCommit();

            transaction.fire("1", "poke");
            Savepoint point = connection.setSavepoint();
            transaction.fire("1", "pay");
            transaction.fire("2", "pay");
            connection.rollback(point);
            transaction.fire("1", "cancel");
            transaction.commit();
        }
        store.close();

        assertThat(heard).containsExactly("poke, now New", "cancel, now Canceled");
        assertThat(counted("fsm.transitions")).isEqualTo(2);
        assertThat(log.lines).isEmpty();
    }

    @Test
    void aCommittedStepThatNobodyReportsIsLogged() throws SQLException {
        var store = store(ORDER);
        Stream.of("1", "2").forEach(store::start);
        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            store.within(connection).fire("2", "pay");
            connection.rollback();
            store.within(connection).fire("1", "pay");
            connection.commit();
        }

        await().until(() -> !log.lines.isEmpty());

        assertThat(log.lines).singleElement().asString().contains("order 1: revision 1 was committed", "afterCommit()");
    }
}
