package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.RestoreException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UpgradeTest extends OnEachDatabase {
    private static final String OLD = """
            workflow: order
            states: {New: , Held: , Done: {final: true}}
            transitions:
              - {from: New, on: hold, to: Held}
              - {from: [New, Held], on: finish, to: Done}
              - {from: New, after: 1h, to: Done}
            """;

    private static final String NEW = """
            workflow: order
            version: 2
            data: {tier: {type: string, default: basic}}
            states: {Created: {was: New, task: {run: charge}}, Expired: {final: true}, Done: {final: true}}
            transitions:
              - {from: Created, on: finish, to: Done}
              - {from: Created, after: 2h, to: Expired}
            """;

    private WorkflowStore<String, String, Void> old;

    @BeforeEach
    void startAnOrderOnTheOldVersion() {
        old = store(OLD);
        old.start("17");
    }

    @Test
    void aRefusedEventChangesNothingAndTheWorkersStartWhatTheStateGained() {
        var store = store(NEW);
        clock.advance(Duration.ofMinutes(30));
        List<String> before = database.contents();

        assertThat(store.fire("17", "hold").isApplied()).isFalse();

        assertThat(database.contents()).isEqualTo(before);
        assertThat(store.queries().inState("Created", 1, null).items().get(0).states())
                .containsExactly("New");
        assertThat(store.queries().counts()).isEqualTo(Map.of("Created", 1L));

        clock.advance(Duration.ofMinutes(89));
        store.runDueWork();
        StoredInstance upgraded =
                store.queries().inState("Created", 1, null).items().get(0);
        assertThat(upgraded.snapshot()).contains("\"version\":2", "\"Created\"", "\"tier\":\"basic\"");
        assertThat(upgraded.enteredAt()).isEqualTo("2000-01-01T00:00:00Z");
        assertThat(heard).containsExactly("charged 17");

        clock.advance(Duration.ofMinutes(1));
        store.runDueWork();
        assertThat(state(store, "17")).isEqualTo("Expired");
    }

    @Test
    void aLostTimerThatComesDueUpgradesTheInstanceAndDoesNotFire() {
        var store = store(NEW);
        clock.advance(Duration.ofHours(1));
        store.runDueWork();

        assertThat(heard).containsExactly("charged 17");
        assertThat(database.rows("SELECT name FROM detent_work")).containsExactly("after 2h");
    }

    @Test
    void aChangeOfTheStoredShapeNeedsANewVersion() {
        assertThatThrownBy(() -> store(OLD.replace("after: 1h", "after: 20m") + "data: {n: {type: int, default: 0}}"))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("version 1 of 'order' has been deployed before, and since then it has gained the data field"
                        + " 'n' (int), the timer 'after 20m' of 'New', and has lost the timer 'after 1h' of"
                        + " 'New'; raise 'version', so that the stored instances are upgraded");
    }

    @Test
    void aChangedTransitionNeedsNoNewVersionAndEachVersionsDefinitionIsKept() {
        store(OLD + "  - {from: Held, on: resume, to: New}");
        store(NEW);

        assertThat(database.rows("SELECT definition FROM detent_version ORDER BY version"))
                .map(yaml -> draft(yaml).compile().events())
                .containsExactly(List.of("hold", "finish", "resume"), List.of("finish"));
    }

    @Test
    void aLostTaskIsDropped() {
        store(NEW).start("18");
        var third = store(NEW.replace("version: 2", "version: 3").replace(", task: {run: charge}", ""));
        third.runDueWork();

        assertThat(heard).isEmpty();
        assertThat(database.rows("SELECT kind FROM detent_work")).containsExactly("TIMER", "TIMER");
    }

    @Test
    void aStrandedInstanceIsAClearErrorAndIsLeftUntouched() {
        old.fire("17", "hold");
        List<String> before = database.contents();

        assertThatThrownBy(() -> store(NEW).fireOnce("17", "k", "finish"))
                .isInstanceOf(RestoreException.class)
                .hasMessageStartingWith("order '17' is left as it is: 'order' has no state 'Held'");
        assertThat(database.contents()).isEqualTo(before);
    }

    @Test
    void anOldNodeLeavesTheWorkOfANewerVersionAloneWhileThatIsAlive() {
        var newer = store(NEW);
        clock.advance(Duration.ofMinutes(90));
        newer.runDueWork();
        List<String> before = database.contents();

        old.runDueWork();

        assertThat(database.contents()).isEqualTo(before);
        assertThat(state(old, "17")).isEqualTo("New");
    }

    @Test
    void anOldNodesStepDoesNotOverwriteAnUpgrade() {
        var newer = store(NEW);
        AtomicBoolean first = new AtomicBoolean(true);
        var overtaken = store(draft(OLD.replace("on: hold,", "on: hold, if: ready(),"), "ready")
                .guard(
                        "ready",
                        call -> !first.getAndSet(false)
                                || newer.fire("17", "finish").isApplied()));

        assertThat(overtaken.fire("17", "hold").isApplied()).isFalse();
        assertThat(newer.find("17").orElseThrow().data()).containsEntry("tier", "basic");
        assertThat(state(newer, "17")).isEqualTo("Done");
    }

    @Test
    void aRepeatAndAPendingAttemptOutliveTheStateThatTheyCameFrom() {
        var first = store(CHARGE + "version: 4");
        first.start("18");
        first.fire("18", "pay");
        first.fireOnce("18", "k", "cancel");
        var second = store("workflow: order\nversion: 5\nstates: {Canceled: {final: true}}");
        second.runDueWork();

        assertThat(second.fireOnce("18", "k", "cancel").orThrow().to()).isEqualTo("Canceled");
        assertThat(database.rows("SELECT name FROM detent_work WHERE kind = 'TASK'"))
                .isEmpty();
    }

    @Test
    void anOldNodePassesOverTheAttemptOfAnInstanceThatWasUpgraded() {
        var first = store(CHARGE + "version: 4");
        var second = store(CHARGE + "version: 5");
        first.start("18");
        first.fire("18", "pay");
        claimTasksAndDie();
        second.fire("18", "cancel");

        first.runDueWork();
        second.runDueWork();

        assertThat(heard).contains("charged 18");
    }

    @Test
    void aRepeatNamesTheStatesOfItsFirstOutcomeThoughTheyWereDropped() {
        var first = store(CHARGE + "version: 4");
        first.start("18");
        first.fireOnce("18", "k", "pay");
        first.fire("18", "cancel");
        var second = store("workflow: order\nversion: 5\nstates: {Canceled: {final: true}}");

        var repeat = second.fireOnce("18", "k", "pay").orThrow();

        assertThat(List.of(repeat.from(), repeat.to())).containsExactly("New", "Charging");
    }

    @Test
    void aRepeatGetsItsOutcomeInTodaysNames() {
        old.fireOnce("17", "k", "finish");

        assertThat(store(NEW).fireOnce("17", "k", "finish").orThrow().from()).isEqualTo("Created");
    }

    @Test
    void dueWorkEndsAlthoughALockedInstanceStaysBehindInEverySweep() {
        database.execute("INSERT INTO detent_lock (workflow, id, owner, locked_until) SELECT workflow, id, stamp, "
                + Long.MAX_VALUE + " FROM detent_instance");
        Wire wire = new Wire(database.pool());
        var newer = open(builder(draft(NEW), wire.source).pollInterval(Duration.ofMillis(2)));
        FutureTask<Void> dueWork = new FutureTask<>(newer::runDueWork, null);
        Thread caller = new Thread(dueWork);
        // The caller's connections are slow, so that the background sweeps between any two of its pages.
        wire.beforeConnecting = () -> {
            if (Thread.currentThread() == caller) {
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        };

        caller.start();

        assertThat(dueWork).succeedsWithin(Duration.ofMinutes(1));
        assertThat(heard).noneMatch(line -> line.startsWith("charged"));
    }
}
