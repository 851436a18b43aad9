package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A task that is waiting for its attempt outlasts a deployment, in either direction. */
class TaskUpgradeTest extends OnEachDatabase {
    private static final String WITH_KEY = CHARGE.replace("run: charge,", "run: charge, key: '\"the-order\"',");

    private static void take(WorkflowStore<String, String, Void> store, String... events) {
        store.start("1");
        Stream.of(events).forEach(event -> store.fire("1", event).orThrow());
    }

    private void abandonAnAttempt(WorkflowStore<String, String, Void> store, String leaving) {
        take(store, "pay");
        claimTasksAndDie();
        store.fire("1", leaving).orThrow();
    }

    @Test
    void aTaskCannotGainAKeyUnderTheSameVersion() {
        take(store(CHARGE), "pay");

        assertThatThrownBy(() -> store(WITH_KEY)).hasMessageContaining("has gained the key of the task");
    }

    @Test
    void anAbandonedFirstAttemptIsMadeAfterItsTaskHasGainedAKey() {
        abandonAnAttempt(store(CHARGE), "cancel");

        store(WITH_KEY + "version: 2").runDueWork();

        assertThat(heard).containsOnlyOnce("charged 1");
        assertThat(database.rows("SELECT id FROM detent_work WHERE kind = 'TASK'"))
                .isEmpty();
    }

    @Test
    void theOlderVersionMakesTheFirstAttemptOfAnInstanceThatTheNewerOneHasFinished() {
        var first = open(builder(draft(CHARGE)).withoutWorkers().outbox(message -> {}));
        var second = store(CHARGE + "version: 2");
        abandonAnAttempt(second, "cancel");
        second.close();

        first.runDueWork();

        assertThat(heard).containsOnlyOnce("charged 1");
        assertThat(first.purge(Duration.ZERO)).isEqualTo(1);
    }

    @Test
    void theOlderVersionLeavesAnAttemptThatOnlyTheRunningNewerOneCanMake() {
        String older = """
                workflow: order
                states: [New, Held]
                transitions:
                  - {from: New, on: hold, to: Held}
                  - {from: Held, on: poke}
                """;
        var first = store(older);
        var second = store(older.replace("[New, Held]", "{New: , Held: , Charging: {task: {run: charge}}}") + """
                  - {from: New, on: pay, to: Charging}
                  - {from: Charging, on: hold, to: Held}
                  - {from: Charging, done: true, to: Held}
                version: 2
                """);
        second.runDueWork();
        abandonAnAttempt(second, "hold");

        first.fire("1", "poke").orThrow();
        first.runDueWork();
        second.runDueWork();

        assertThat(heard).containsOnlyOnce("charged 1");
    }

    @Test
    void aParkedTaskLeavesTheListWhenATransitionThatWasAddedLaterTakesItsFailure() {
        String without = CHARGE.replace("{from: Charging, failed: true,", "{from: Charging, on: fail,")
                .replace("attempts: 2, backoff: 1s, ", "");
        var first = store(draft(without, "charge").task("charge", attempt -> {
            throw new IOException("down");
        }));
        take(first, "pay");
        first.runDueWork();
        store(without + "version: 2").runDueWork();
        var amended = store(CHARGE + "version: 2");

        amended.advance("1");

        assertThat(state(amended, "1")).isEqualTo("Failed");
        assertThat(amended.queries().parked(10, null).items()).isEmpty();
    }
}
