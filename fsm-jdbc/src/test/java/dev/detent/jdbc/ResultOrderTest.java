package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.detent.dsl.WorkflowDraft;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The result of a task keeps its place among the calls for its instance, and nothing later makes it late. */
class ResultOrderTest extends OnEngine {
    private static final String PAYMENT = """
            workflow: payment
            states: {Charging: {task: charge}, Paid: {final: true}, Canceled: {final: true}}
            transitions:
              - {from: Charging, on: poke, do: act}
              - {from: Charging, done: true, do: act, emit: paid, to: Paid}
              - {from: Charging, after: 30m, to: Canceled}
              - {from: Charging, on: cancel, to: Canceled}
            """;

    private final CompletableFuture<String> bank = new CompletableFuture<>();
    private final CompletableFuture<Void> actionsMayEnd = new CompletableFuture<>();
    private final CompletableFuture<Void> resultIsHandedIn = new CompletableFuture<>();

    @AfterEach
    void endActions() {
        actionsMayEnd.complete(null);
    }

    private WorkflowStore<String, String, Void> charging() {
        return charging(draft(PAYMENT, "charge", "act"), Duration.ofMinutes(1));
    }

    /** Returns a store whose instance is waiting for the bank. */
    private WorkflowStore<String, String, Void> charging(
            WorkflowDraft<String, String, Void> draft, Duration lockTimeout) {
        CompletableFuture<Void> hasBegun = new CompletableFuture<>();
        var payment = draft.asyncTask("charge", attempt -> {
                    hasBegun.complete(null);
                    return bank;
                })
                .action("act", call -> {
                    actions.incrementAndGet();
                    actionsMayEnd.join();
                });
        var engine = open(engine().lease(Duration.ofDays(3)).tracer((kind, workflow, id, name, parent) -> {
            if (name.equals("end of charge")) {
                resultIsHandedIn.complete(null);
            }
            return StoreTracer.Span.NONE;
        }));
        var store = engine.register(payment.compile(), settings -> settings.lockTimeout(lockTimeout));
        store.start("1");
        hasBegun.join();
        return store;
    }

    @Test
    void aWaitingCallDoesNotFireATimerThatIsDueAfterTheResult() {
        var store = charging();
        store.async().send("1", "poke");
        await().until(() -> actions.get() == 1);
        var waiting = store.async().send("1", "poke");
        bank.complete("receipt");
        await().until(resultIsHandedIn::isDone);
        clock.advance(Duration.ofHours(1));

        actionsMayEnd.complete(null);

        assertThat(waiting.join().states()).containsExactly("Charging");
        assertThat(store.async().states("1").join()).containsExactly("Paid");
        assertThat(heard).noneMatch(line -> line.startsWith("late"));
    }

    @Test
    void aChildThatEndsAfterItsParentsDeadlineIsLateAlthoughAResultIsWaiting() {
        var line = draft("""
                workflow: line
                states: {Open: , Shipped: {final: true}}
                transitions: {from: Open, on: ship, to: Shipped}
                """).compile();
        var store = charging(draft("""
                workflow: payment
                states:
                  Both: {parallel: true, states: {Charging: {task: charge}, Waiting: {children: line}}}
                  InTime: {final: true}
                  Expired: {final: true}
                transitions:
                  - {from: Charging, on: poke, do: act}
                  - {from: Charging, done: true}
                  - {from: Waiting, done: true, to: InTime}
                  - {from: Waiting, after: 30m, to: Expired}
                """, "charge", "act").child(line), Duration.ofMinutes(1));
        await().until(() -> store.child(line).queries().counts().containsKey("Open"));
        String child = database.rows("SELECT id FROM detent_instance WHERE workflow = 'line'")
                .get(0);
        store.async().send("1", "poke");
        await().until(() -> actions.get() == 1);
        bank.complete("receipt");
        await().until(resultIsHandedIn::isDone);
        clock.advance(Duration.ofHours(1));
        store.child(line).fire(child, "ship").orThrow();

        actionsMayEnd.complete(null);

        await().until(() -> store.find("1").orElseThrow().isDone());
        assertThat(state(store, "1")).isEqualTo("Expired");
    }

    @Test
    void aResultDoesNotOvertakeAnEarlierCall() {
        var store = charging();
        store.async().send("1", "poke");
        await().until(() -> actions.get() == 1);
        var charging = store.async().reaches("1", "Charging");
        bank.complete("receipt");
        await().until(resultIsHandedIn::isDone);

        actionsMayEnd.complete(null);

        assertThat(charging).succeedsWithin(Duration.ofMinutes(1));
    }

    @Test
    void aReadIsAnsweredWhileAResultWaitsForTheReadersTransaction() throws SQLException {
        assumeTrue(kind != TestDatabase.Kind.SQLITE, "SQLite has no locks on rows");
        var store = charging(draft(PAYMENT, "charge", "act"), Duration.ofMillis(200));
        actionsMayEnd.complete(null);
        try (Connection mine = database.connect()) {
            mine.setAutoCommit(false);
            store.within(mine).fire("1", "poke").orThrow();
            bank.complete("receipt");
            await().until(resultIsHandedIn::isDone);

            assertThat(store.async().states("1"))
                    .succeedsWithin(Duration.ofMinutes(1))
                    .isEqualTo(List.of("Charging"));
            mine.commit();
        }
        await().until(() -> state(store, "1").equals("Paid"));
    }

    @Test
    void aWaitingEventDoesNotOvertakeAResultWhoseStepTheDatabaseRejects() {
        var store = charging();
        rejectRowsOf("detent_message", "1");
        bank.complete("receipt");
        await().until(() -> actions.get() == 1);
        var cancel = store.async().send("1", "cancel");

        actionsMayEnd.complete(null);

        assertThat(cancel)
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withCauseInstanceOf(StoreException.class);
        assertThat(state(store, "1")).isEqualTo("Charging");
    }
}
