package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.Outcome;
import dev.detent.Outcome.Why;
import dev.detent.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which transition an event takes, and what a refusal says. */
interface SelectionContract extends Contract {
    String ORDER = """
            states: {New: , Paid: , Done: {final: true}}
            transitions:
              - {from: New, on: pay, if: g(), reason: out of stock, do: x, to: Paid}
              - {from: New, on: cancel, if: h(), to: Done}
              - {from: Paid, on: ship, to: Done}
            """;

    @Test
    default void anAppliedOutcomeTellsWhatHappened() {
        Outcome.Accepted<String, String> paid =
                start(ORDER, new Journal()).send("pay").orThrow();

        assertThat(List.of(paid.from(), paid.event(), paid.to())).containsExactly("New", "pay", "Paid");
    }

    @Test
    default void refusalsHaveDifferentCausesAndChangeNothing() {
        Journal journal = new Journal();
        journal.set("g", false);
        var order = start(ORDER, journal);
        String before = order.snapshot();

        assertThat(Stream.of("pay", "ship", "fly").map(order::refusalOf))
                .extracting(Outcome.Refused::why, Outcome.Refused::reason, Outcome.Refused::allowed)
                .containsExactly(
                        tuple(Why.GUARD, "out of stock", List.of("cancel")),
                        tuple(Why.NOT_ALLOWED, "'New' does not take 'ship'", List.of("pay", "cancel")),
                        tuple(Why.UNKNOWN_EVENT, "the workflow has no event 'fly'", List.of("pay", "cancel")));
        assertThat(order.snapshot()).isEqualTo(before);
        assertThat(journal.take()).containsExactly("g?");
    }

    @Test
    default void withPrefixMatchingAnUndeclaredEventIsTakenAsItsPrefix() {
        var upload = start("""
                prefixMatching: true
                events: {begin: , error: {code: int}}
                states: {Idle: {defer: error}, Sending: , Failed: {final: true}}
                transitions:
                  - {from: Idle, on: begin, to: Sending}
                  - {from: Sending, on: error, if: event.code > 1, to: Failed}
                """, new Journal());

        assertThat(upload.refusalOf("errors").why()).isEqualTo(Why.UNKNOWN_EVENT);
        assertThat(upload.send("error.net", Map.of("code", 0))).isInstanceOf(Outcome.Deferred.class);
        assertThat(upload.send("begin.now").states()).containsExactly("Sending");
        assertThat(upload.refusalOf("error.net", Map.of("code", 1)).why()).isEqualTo(Why.GUARD);
        assertThat(upload.send("error.disk.full", Map.of("code", 2)).states()).containsExactly("Failed");
    }

    @Test
    default void aFinishedInstanceRefusesEveryEvent() {
        var order = start(ORDER, new Journal());
        order.send("cancel");

        assertThat(order.refusalOf("pay").why()).isEqualTo(Why.FINISHED);
        assertThatThrownBy(order.send("pay")::orThrow)
                .isInstanceOf(RefusedException.class)
                .hasMessage("'pay' was refused in 'Done' (finished): the instance has finished in 'Done'");
    }

    @Test
    default void aGuardRunsOnceAndOnlyForItsOwnEvent() {
        Journal journal = new Journal();
        start(ORDER, journal).send("pay");

        assertThat(journal.take()).containsExactly("g?", "x");
    }

    @Test
    default void ofTwoTransitionsWithoutTargetsOnlyTheFirstThatHoldsRuns() {
        Journal journal = new Journal();
        var run = start(
                "states: A\ntransitions: [{from: A, on: e, if: g(), do: x}, {from: A, on: e, if: h(), do: y}]",
                journal);

        journal.set("h", false);
        run.send("e");
        assertThat(journal.take()).containsExactly("g?", "x");

        journal.set("g", false);
        journal.set("h", true);
        run.send("e");
        assertThat(journal.take()).containsExactly("g?", "h?", "y");
    }

    @Test
    default void theFirstRefusingGuardWithAReasonAnswersElseTheFirst() {
        Journal journal = new Journal();
        Stream.of("g", "h").forEach(guard -> journal.set(guard, false));
        var run = start("""
                states: A
                transitions:
                  - {from: A, on: [a, b], if: g()}
                  - {from: A, on: a, if: h(), reason: second}
                  - {from: A, on: b, if: h()}
                  - {from: A, on: c, if: g(), reason: first}
                  - {from: A, on: c, if: h(), reason: second}
                """, journal);

        assertThat(Stream.of("a", "b", "c").map(run::refusalOf))
                .extracting(refused -> refused.guard().orElseThrow(), Outcome.Refused::reason)
                .containsExactly(tuple("h", "second"), tuple("g", "the guard g() is not true"), tuple("g", "first"));
    }

    @Test
    default void anyStateRanksAfterNamedSourcesAndDoesNotAskAGuardAgain() {
        Journal journal = new Journal();
        var run = start("""
                states: A
                transitions:
                  - {from: "*", on: e, if: g(), do: y}
                  - {from: "*", on: e, do: z}
                  - {from: A, on: e, if: g(), do: x}
                """, journal);

        run.send("e");
        journal.set("g", false);
        run.send("e");

        assertThat(journal.take()).containsExactly("g?", "x", "g?", "z");
    }

    @Test
    default void aCallDescribesItsOwnTransition() {
        Journal journal = new Journal();
        var workflow = Journal.draft("""
                        states: {A: {entry: tell}, B: , C: , D: {final: true}}
                        transitions:
                          - {from: A, on: go, if: large(), do: tell, raise: more, to: B}
                          - {from: B, always: true, do: tell, to: C}
                          - {from: C, on: more, do: tell, to: D}
                        """)
                .guard("large", call -> call.payload(Integer.class) > 10)
                .action(
                        "tell",
                        call -> journal.note(call.from() + " " + call.event() + " " + call.payload() + " " + call.to()))
                .compile();
        var run = driver().start(workflow, journal);

        assertThat(run.send("go", 5)).isInstanceOf(Outcome.Refused.class);
        assertThat(run.send("go", 50).states()).containsExactly("D");
        assertThat(journal.take()).containsExactly("A null null A", "A go 50 B", "B null null C", "C more null D");
    }
}
