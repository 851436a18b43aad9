package dev.detent.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Outcome;
import dev.detent.dsl.Workflows;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Nesting, regions and history. */
interface StatechartContract extends Contract {
    String REVIEW = """
            states:
              Review:
                parallel: true
                exit: x
                states:
                  Approval: {states: {Open: , Approved: {final: true}}}
                  Audit: {states: {Unchecked: , Checked: {final: true}}}
              Paid: {entry: y, final: true}
            transitions:
              - {from: Open, on: [approve, both], to: Approved}
              - {from: Unchecked, on: [check, both], to: Checked}
              - {from: Review, done: true, to: Paid}
            """;

    String PLAYER = """
            states:
              On:
                states:
                  Stopped:
                  Playing: {states: [Slow, Fast]}
                  Last: {history: shallow}
                  Exact: {history: deep}
              Off:
            transitions:
              - {from: Stopped, on: play, to: Playing}
              - {from: Slow, on: faster, to: Fast}
              - {from: On, on: off, to: Off}
              - {from: Off, on: last, to: Last}
              - {from: Off, on: exact, to: Exact}
            """;

    @Test
    default void theParentTakesAnEventThatItsChildsGuardRefuses() {
        Journal journal = new Journal();
        var run = start("""
                states: {P: {states: [A, B]}, Q: {final: true}}
                transitions: [{from: P, on: go, to: Q}, {from: A, on: go, if: g(), to: B}]
                """, journal);
        journal.set("g", false);

        assertThat(run.send("go").states()).containsExactly("Q");
        assertThat(journal.take()).containsExactly("g?");
    }

    @Test
    default void aJoinIsEnteredOnceWhetherItsRegionsFinishApartOrTogether() {
        for (List<String> events : List.of(List.of("approve", "check"), List.of("check", "approve"), List.of("both"))) {
            Journal journal = new Journal();
            var run = start(REVIEW, journal);
            events.forEach(run::send);

            assertThat(run.states()).containsExactly("Paid");
            assertThat(journal.take()).containsExactly("x", "y");
        }
    }

    @Test
    default void aHalfFinishedJoinSurvivesARestore() {
        var run = start(REVIEW, new Journal());
        var step = run.send("check").orThrow();
        var twin = driver().restore(Journal.draft(REVIEW).compile(), run.snapshot(), new Journal());

        assertThat(step.to()).isEqualTo("Review");
        assertThat(twin.states()).containsExactly("Open", "Checked");
        assertThat(twin.send("approve").states()).containsExactly("Paid");
    }

    @Test
    default void historySurvivesARestore() {
        var run = start(PLAYER, new Journal());
        Stream.of("play", "faster", "off").forEach(run::send);
        var workflow = Journal.draft(PLAYER).compile();

        assertThat(run.snapshot()).contains("\"history\":{\"Last\":[\"Playing\"],\"Exact\":[\"Fast\"]}");
        assertThat(driver().restore(workflow, run.snapshot(), new Journal())
                        .send("last")
                        .states())
                .containsExactly("Slow");
        assertThat(driver().restore(workflow, run.snapshot(), new Journal())
                        .send("exact")
                        .states())
                .containsExactly("Fast");
    }

    @Test
    default void anInternalTransitionKeepsItsSourceAndATargetlessOneKeepsAll() {
        Journal journal = new Journal();
        var run = start("""
                states: {P: {entry: x, states: {A: {exit: y}, B: {exit: y}}}}
                transitions:
                  - {from: P, on: inner, internal: true, to: B}
                  - {from: P, on: outer, to: A}
                  - {from: P, on: stay, do: z}
                """, journal);
        journal.take();

        run.send("inner");
        assertThat(journal.take()).containsExactly("y");
        assertThat(run.send("stay").states()).containsExactly("B");
        assertThat(journal.take()).containsExactly("z");
        run.send("outer");
        assertThat(journal.take()).containsExactly("y", "x");
    }

    @Test
    default void aGuardThatTwoRegionsShareIsAskedOnce() {
        Journal journal = new Journal();
        var run = start("""
                states: {P: {parallel: true, states: {L: {states: [A, B]}, R: {states: [C, D]}}}}
                transitions: [{from: A, on: go, if: g(), to: B}, {from: C, on: go, if: h() && g(), to: D}]
                """, journal);

        assertThat(run.send("go").states()).containsExactly("B", "D");
        assertThat(journal.take()).containsExactly("g?", "h?");
    }

    @Test
    default void aGuardOnAnotherRegionRefusesWithItsReason() {
        var run = start(
                REVIEW.replace("[approve, both], to", "approve, if: 'active(\"Checked\")', reason: unchecked, to"),
                new Journal());

        var refusal = run.refusalOf("approve");
        assertThat(refusal.why()).isEqualTo(Outcome.Why.GUARD);
        assertThat(refusal.reason()).isEqualTo("unchecked");
        assertThat(refusal.allowed()).contains("check").doesNotContain("approve");
        run.send("check");
        assertThat(run.send("approve").states()).containsExactly("Paid");
    }

    @Test
    default void eachGuardAndActionIsToldOfItsOwnTransition() {
        Journal journal = new Journal();
        var run = driver().start(
                        Workflows.parse("""
                states:
                  P:
                    parallel: true
                    states: {L: {states: {A: {exit: tell}, B: }}, R: {states: {C: , D: {entry: tell}}}}
                transitions:
                  - {from: A, on: go, if: ask(), emit: m, do: tell, to: B}
                  - {from: R, internal: true, on: go, if: ask2(), to: D}
                """, Journal.class)
                                .guard(
                                        "ask",
                                        call -> call.from().equals("A")
                                                && call.to().equals("B"))
                                .guard(
                                        "ask2",
                                        call -> call.from().equals("R")
                                                && call.to().equals("D"))
                                .action("tell", call -> journal.note(call.from() + ">" + call.to()))
                                .compile(),
                        journal);

        assertThat(run.send("go").states()).containsExactly("B", "D");
        assertThat(journal.take()).containsExactly("A>B", "A>B", "R>D");
    }

    @Test
    default void aSetSeesTheStatesAsTheyAreAtThatPoint() {
        var run = start("""
                data: {during: {type: bool, default: true}, after: {type: bool, default: false}}
                states: {A: , B: {entry: {set: {after: 'active("B")'}}}}
                transitions: [{from: A, on: go, set: {during: 'active("A")'}, to: B}]
                """, new Journal());
        run.send("go");

        assertThat(run.data()).isEqualTo(Map.of("during", false, "after", true));
    }

    @Test
    default void metersNameDeclaredTransitions() {
        var registry = new SimpleMeterRegistry();
        driver().start(Journal.draft(REVIEW).metrics(registry).compile(), new Journal())
                .send("both");

        assertThat(registry.get("fsm.transitions").counters())
                .filteredOn(counter -> counter.count() > 0)
                .map(counter -> Stream.of("from", "event", "to")
                        .map(counter.getId()::getTag)
                        .collect(joining(" ")))
                .containsExactlyInAnyOrder("Open both Approved", "Unchecked both Checked", "Review done:Review Paid");
    }

    @Test
    default void anOlderSnapshotRestoresWhereNoRunOfTheNewVersionGoes() {
        var old = start(REVIEW.replace("  - {from: Review, done: true, to: Paid}\n", ""), new Journal());
        old.send("approve");
        String apart = old.snapshot();
        old.send("check");
        var lockstep = Journal.draft(
                        REVIEW.replace("[approve, both]", "both").replace("[check, both]", "both") + "version: 2")
                .compile();

        assertThat(driver().restore(lockstep, apart, new Journal()).send("both").states())
                .containsExactly("Paid");
        var joined = driver().restore(lockstep, old.snapshot(), new Journal());
        joined.advance();
        assertThat(joined.states()).containsExactly("Paid");
    }

    @Test
    default void anOlderSnapshotGainsRegionsChildrenAndHistory() {
        var old = start("states: [Open, Off]\ntransitions: [{from: Open, on: off, to: Off}]", new Journal());
        assertThat(driver().restore(Journal.draft(REVIEW + "version: 2").compile(), old.snapshot(), new Journal())
                        .states())
                .containsExactly("Open", "Unchecked");

        old.send("off");
        assertThat(driver().restore(Journal.draft(PLAYER + "version: 2").compile(), old.snapshot(), new Journal())
                        .send("exact")
                        .states())
                .containsExactly("Stopped");
    }
}
