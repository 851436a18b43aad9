package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What runs within one step, and in what order. */
interface CompletionContract extends Contract {
    @Test
    default void exitRunsFirstThenTheTransitionThenEntry() {
        Journal journal = new Journal();
        var run = start("""
                states: {A: {exit: x, entry: z}}
                transitions: [{from: A, on: again, do: y, to: A}, {from: A, on: stay, do: y}]
                """, journal);
        assertThat(journal.take()).containsExactly("z");

        run.send("again");
        assertThat(journal.take()).containsExactly("x", "y", "z");

        run.send("stay");
        assertThat(journal.take()).containsExactly("y");
    }

    @Test
    default void bothEntryActionsRunBeforeAnEventThatTheFirstRaises() {
        Journal journal = new Journal();
        var workflow = Journal.draft("""
                        states: {A: , B: {entry: [raiseNext, x]}, C: {final: true}}
                        transitions: [{from: A, on: go, to: B}, {from: B, on: next, do: y, to: C}]
                        """)
                .action("raiseNext", call -> call.raise("next"))
                .compile();

        Outcome.Accepted<String, String> step =
                driver().start(workflow, journal).send("go").orThrow();

        assertThat(journal.take()).containsExactly("x", "y");
        assertThat(List.of(step.from(), step.event(), step.to())).containsExactly("A", "go", "C");
    }

    @Test
    default void alwaysGoesBeforeRaisedEventsAndThoseNotTakenAreDropped() {
        Journal journal = new Journal();
        var run = start("""
                states: [A, B, C, D]
                transitions:
                  - {from: A, on: go, raise: [go, first, second], emit: one, to: B}
                  - {from: B, on: first, do: z, to: A}
                  - {from: B, always: true, do: x, emit: two, to: C}
                  - {from: C, on: first, do: y, emit: three, to: D}
                  - {from: D, on: second, to: A}
                """, journal);

        Outcome.Accepted<String, String> step = run.send("go").orThrow();

        assertThat(journal.take()).containsExactly("x", "y");
        assertThat(step.emitted()).containsExactly("one", "two", "three");
        assertThat(step.to()).isEqualTo("A");
    }

    @Test
    default void alwaysIsTriedAtTheStartInAppliedStepsAndOnAdvanceButNotOnARefusal() {
        Journal journal = new Journal();
        journal.set("g", false);
        var run = start("""
                states: {A: , B: {final: true}}
                events: [poke, other]
                transitions: [{from: A, always: true, if: g(), to: B}, {from: A, on: poke}]
                """, journal);
        run.send("poke");
        assertThat(run.advance()).isEmpty();
        assertThat(journal.take()).containsExactly("g?", "g?", "g?");

        journal.set("g", true);
        run.refusalOf("other");
        assertThat(run.states()).containsExactly("A");
        assertThat(run.advance()).extracting(Outcome.Applied::to).containsExactly("B");
    }

    @Test
    default void listenersHearOfAStepOnlyOnceItHolds() {
        Journal journal = new Journal();
        var workflow = Journal.draft("""
                        states: {A: {entry: {emit: hello}}, B: {entry: y, final: true}}
                        transitions: {from: A, on: go, do: x, emit: [one, two], to: B}
                        """).listener(Journal.listener()).compile();
        var run = driver().start(workflow, journal);
        run.send("go");
        run.send("go");

        assertThat(journal.take())
                .containsExactly(
                        "started in A",
                        "emitted hello",
                        "x",
                        "y",
                        "applied go, now in B",
                        "emitted one",
                        "emitted two",
                        "refused go");
    }
}
