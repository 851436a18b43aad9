package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Attempt;
import dev.detent.PermanentFailureException;
import io.micrometer.core.instrument.Counter;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What every runtime does with tasks that have an undo. */
interface CompensationContract {
    String SAGA = """
            states:
              Charging: {task: {run: charge, undo: refund, attempts: 2, timeout: 1m, result: {receipt: string}}}
              Reserving: {task: {run: reserve, undo: release}}
              Notifying: {task: {run: notify, undo: retract}}
              Waiting:
              Undoing: {compensate: true}
              Canceled:
              Kept:
            transitions:
              - {from: Charging, done: true, to: Reserving}
              - {from: Reserving, done: true, to: Notifying}
              - {from: Notifying, done: true, to: Waiting}
              - {from: [Charging, Reserving, Notifying], failed: true, to: Undoing}
              - {from: [Charging, Reserving, Notifying, Waiting], on: cancel, to: Undoing}
              - {from: Charging, on: leave, to: Kept}
              - {from: Undoing, done: true, to: Canceled}
              - {from: Canceled, on: again, to: Charging}
            """;

    FamilyFixture family();

    private FamilyDriver.Member canceledAtTheEnd(String yaml) {
        FamilyDriver.Member order = family().start(yaml);
        family().awaitState(order, "Waiting");
        order.send("cancel");
        return order;
    }

    @Test
    default void stepsThatTookNoTimeAreUndoneLatestFirstWithTheirKeysAndResults() {
        family().awaitState(canceledAtTheEnd(SAGA), "Canceled");

        assertThat(family().calls()).containsExactly("charge", "reserve", "notify", "retract", "release", "refund");
        Attempt<Void> refund = family().attemptsAt("refund").get(0);
        assertThat(refund.key()).isEqualTo(family().attemptsAt("charge").get(0).key());
        assertThat(refund.result()).contains(Map.of("receipt", "r-charge"));
        family().eventually(() -> assertThat(family().meters
                        .find("fsm.undos")
                        .tag("outcome", "succeeded")
                        .counters())
                .map(Counter::count)
                .containsExactly(1.0, 1.0, 1.0));
    }

    @Test
    default void aTaskThatWasRefusedIsNotUndone() {
        FamilyDriver.Member order = family().failing("reserve", new PermanentFailureException("sold out"))
                .start(SAGA);

        family().awaitState(order, "Canceled");
        assertThat(family().calls()).containsExactly("charge", "reserve", "refund");
    }

    @Test
    default void aTaskWhoseReplyWasLostIsUndoneWithoutAResult() {
        FamilyDriver.Member order = family().failing("charge", new IOException("lost"), new IOException("lost"))
                .start(SAGA);

        family().awaitState(order, "Canceled");
        assertThat(family().calls()).containsExactly("charge", "charge", "refund");
        assertThat(family().attemptsAt("refund").get(0).result()).isEmpty();
    }

    @Test
    default void aRefusalDoesNotHideAnEarlierAttemptWhoseReplyWasLost() {
        FamilyDriver.Member order = family().failing(
                        "charge", new IOException("lost"), new PermanentFailureException("no"))
                .start(SAGA);

        family().awaitState(order, "Canceled");
        assertThat(family().calls()).containsExactly("charge", "charge", "refund");
    }

    @Test
    default void anUndoThatFailsIsParkedAndItsRetryRepeatsNoOtherUndo() {
        family().failing("release", new IOException("down"));
        FamilyDriver.Member order = canceledAtTheEnd(SAGA);

        family().awaitParked(order);
        family().assertCallsStay("charge", "reserve", "notify", "retract", "release");
        assertThat(order.view().states()).containsExactly("Undoing");
        FamilyDriver.Member restarted = family().deploy(SAGA);
        restarted.retryParked();

        family().awaitState(restarted, "Canceled");
        assertThat(family().calls())
                .containsExactly("charge", "reserve", "notify", "retract", "release", "release", "refund");
    }

    @Test
    default void aFailedTransitionTakesTheFailureOfAnUndoAndTheNextCompensationContinues() {
        family().failing("release", new PermanentFailureException("locked"));
        FamilyDriver.Member order = canceledAtTheEnd("data: {why: {type: string, default: ''}}\n" + SAGA + """
                  - {from: Undoing, failed: true, set: {why: event.error}, to: Kept}
                  - {from: Kept, on: again, to: Undoing}
                """);

        family().awaitState(order, "Kept");
        assertThat(order.view().data().get("why")).asString().contains("locked");
        family().assertCallsStay("charge", "reserve", "notify", "retract", "release");
        order.send("again");

        family().awaitState(order, "Canceled");
        assertThat(family().calls()).endsWith("retract", "release", "release", "refund");
    }

    @Test
    default void aTaskThatRunsAgainAfterItsUndoHasAnotherKey() {
        FamilyDriver.Member order = family().failing("charge", new IOException("lost"), new IOException("lost"))
                .start(SAGA);
        family().awaitState(order, "Canceled");

        order.send("again");

        family().awaitState(order, "Waiting");
        assertThat(family().attemptsAt("charge").get(2).key())
                .isNotEqualTo(family().attemptsAt("refund").get(0).key());
    }

    @Test
    default void aTaskThatIsWaitingToRetryIsUndoneAndNotRetried() {
        FamilyDriver.Member order = family().failing("charge", new IOException("lost"))
                .start(SAGA.replace("attempts: 2", "attempts: 2, backoff: 1h"));
        family().eventually(() -> assertThat(order.view().snapshot()).contains("\"attempt\":2"));

        order.send("cancel");
        family().awaitState(order, "Canceled");
        family().clock.advance(Duration.ofDays(1));

        family().assertCallsStay("charge", "refund");
    }

    @Test
    default void noRegionIsDoneCompensatingWhileAnUndoHasFailed() {
        family().failing("refund", new PermanentFailureException("locked"));
        FamilyDriver.Member order = family().start("""
        states:
          Charging: {task: {run: charge, undo: refund}}
          Both:
            parallel: true
            states:
              One: {states: {U: {compensate: true}, Alerted: }}
              Other: {states: {V: {compensate: true}, Refunded: }}
        transitions:
          - {from: Charging, done: true, to: Both}
          - {from: U, failed: true, to: Alerted}
          - {from: V, done: true, to: Refunded}
        """);

        family().awaitParked(order);
        assertThat(order.view().states()).containsExactly("Alerted", "V");
        order.retryParked();

        family().awaitState(order, "Alerted", "Refunded");
        assertThat(family().calls()).containsExactly("charge", "refund", "refund");
    }
}
