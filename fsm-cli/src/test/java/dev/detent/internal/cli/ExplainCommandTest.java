package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
    @TempDir
    Path folder;

    @Test
    void showsEachStageAndTheTable() {
        assertThat(fsm("explain", example("order")).out()).isEqualTo("""
                order, version 1
                  read         5 states, 4 events, 5 transitions
                  flatten      5 edges, one for each configuration, trigger and guard
                  determinize  5 configurations at rest can be reached
                  minimize     5 can be told apart
                  table        5 rows, 5 edges

                State              On       If         Effects            To
                Created (initial)  pay      inStock()  do capturePayment  Paid
                                   cancel                                 Canceled
                Paid               ship                                   Shipped
                                   cancel              do refund          Canceled
                Shipped            deliver                                Delivered
                Delivered (final)
                Canceled (final)
                """);
    }

    @Test
    void givesTheTableAsJson() {
        assertThat(fsm("explain", "--json", example("turnstile")).out()).contains("""
                "rows":[{"states":["Locked"],"history":{},"initial":true,"accepting":false,"done":false,\
                "edges":[{"on":"coin","if":null,"effects":["do unlock"],"to":["Unlocked"],"row":1},""");
    }

    @Test
    void givesTheShortestStepsThatTellTwoStatesApart() {
        assertThat(fsm("explain", example("abb"), "B", "C")).isEqualTo(new Invocation(0, """
                'B' and 'C' are told apart by: b b
                  B --b--> D --b--> E
                  C --b--> C --b--> C
                'E' is accepting, but 'C' is not accepting
                """, ""));
        assertThat(fsm("explain", "--json", example("abb"), "A", "C").out())
                .contains("\"equivalent\":true,\"trace\":[]");
    }

    @Test
    void namesADifferenceInGuardsOrRefusals() {
        assertThat(fsm("explain", example("purchase"), "WebReview", "Appeal").lines())
                .startsWith("'WebReview' and 'Appeal' are told apart by: approve")
                .endsWith("'WebReview' takes 'approve' if withinBudget() with no effects,"
                        + " but 'Appeal' takes 'approve' with no effects");
        assertThat(fsm("explain", example("order"), "Shipped", "Paid").out()).contains("refuses");
    }

    @Test
    void raisedEventsAndAlwaysAreNoSteps() throws IOException {
        Path file = write(folder, """
                states: {L: , L1: , L2: , R: , R1: , R2: , Good: {final: true}, Bad: {final: true}}
                allow: unreachable-state
                transitions:
                  - {from: L, on: go, raise: inner, to: L1}
                  - {from: R, on: go, raise: inner, to: R1}
                  - {from: L1, always: true, to: L2}
                  - {from: R1, always: true, to: R2}
                  - {from: L2, on: inner, to: Good}
                  - {from: R2, on: inner, to: Bad}
                """);

        assertThat(fsm("explain", "--json", file, "L", "R").out()).contains("\"equivalent\":false,\"trace\":[\"go\"]");
    }

    @Test
    void anUnknownOrSingleStateIsAWrongCall() {
        assertThat(fsm("explain", example("order"), "Paid", "Shiped"))
                .isEqualTo(new Invocation(2, "", "fsm: unknown state 'Shiped'; did you mean 'Shipped'?\n"));
        assertThat(fsm("explain", example("order"), "Paid").status()).isEqualTo(2);
    }
}
