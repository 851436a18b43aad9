package dev.detent.internal.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.RuleVerdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.proof.ControlGraph;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.RuleMonitor;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules that only the solver can prove, and their refutation once the workflow has a mistake. */
class ArithmeticRulesTest {
    private static final String REFUNDS = """
        data: {captured: {type: decimal, default: 0}, refunded: {type: decimal, default: 0}}
        events: {capture: {amount: {type: decimal, min: 0}}, refund: {amount: {type: decimal, min: 0}}, close: }
        states: {Open: , Closed: {final: true}}
        transitions:
          - {from: Open, on: capture, set: {captured: captured + event.amount}}
          - from: Open
            on: refund
            if: refunded + event.amount <= captured
            set: {refunded: refunded + event.amount}
          - {from: Open, on: close, to: Closed}
        rules: {r: {given: refunded == 0 && captured == 0, invariant: refunded <= captured}}
        """;

    private static String counting(String data, String guard, String set, String rule) {
        return """
        data: {%s}
        events: {go: {n: int, who: string}, close: }
        states: {Open: , Closed: {final: true}}
        transitions: [{from: Open, on: go, if: '%s', set: {%s}}, {from: Open, on: close, to: Closed}]
        rules: {r: {%s}}
        """.formatted(data, guard, set, rule);
    }

    @Test
    void refundsNeverExceedCapturesForAnyAmounts() {
        Checked checked = Checked.of(REFUNDS);

        assertThat(checked.verdict("r")).isEqualTo(RuleVerdict.PROVEN);
        assertThat(checked.workflow().diagnostics()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"event.amount <= captured", "refunded + event.amount <= captured + 0.01"})
    void aWeakerGuardIsRefutedWithARun(String guard) {
        Checked checked = Checked.of(REFUNDS.replace("refunded + event.amount <= captured", guard));

        assertThat(checked.verdict("r")).isEqualTo(RuleVerdict.VIOLATED);
        assertThat(checked.finding("rule-violated").orElseThrow().run().steps())
                .last()
                .asString()
                .startsWith("refund {amount: ");
    }

    @Test
    void theSolverFindsValuesThatNoGuessDoes() {
        Checked checked = Checked.of(counting(
                "a: {type: int, default: 0}",
                "event.n * 7 + 13 == 900031",
                "a: event.n",
                "given: a == 0, invariant: a < 1000"));

        assertThat(checked.finding("rule-violated").orElseThrow().run().steps())
                .singleElement()
                .asString()
                .contains("n: 128574");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        a: int, b: int | true | a: a + event.n, b: b - event.n | a + b == 9 | a + b == 9
        a: int | event.n % 2 == 0 | a: a + event.n | a == 0 | a % 2 == 0
        a: string, b: string | event.who != b | a: event.who | a != b | a != b
        a: list, b: int | size(a) < b | a: 'a + [event.who]' | size(a) <= b | size(a) <= b
        a: timestamp, b: timestamp | a + duration("1d") < b | a: a + duration("1d") | a <= b | a <= b
        """)
    void linearArithmeticAndEqualityAreProven(String data, String guard, String set, String given, String rule) {
        assertThat(Checked.of(counting(data, guard, set, "given: " + given + ", invariant: " + rule))
                        .verdict("r"))
                .isEqualTo(RuleVerdict.PROVEN);
    }

    @Test
    void anInvariantThatCanFailIsBroken() {
        String data = "a: {type: int, optional: true}";

        assertThat(Checked.of(counting(
                                data,
                                "event.n > 4",
                                "a: event.n * 2",
                                "given: '!has(a)', invariant: '!has(a) || a > 8'"))
                        .verdict("r"))
                .isEqualTo(RuleVerdict.PROVEN);
        assertThat(Checked.of(counting(data, "event.n > 4", "a: event.n * 2", "invariant: a + 1 > a"))
                        .verdict("r"))
                .isEqualTo(RuleVerdict.VIOLATED);
    }

    @Test
    void aProductOfFieldsIsUnprovenAndTheMessageSaysWhy() {
        Checked checked =
                Checked.of(counting("a: int", "true", "a: event.n * event.n", "given: a == 0, invariant: a >= 0"));

        assertThat(checked.verdict("r")).isEqualTo(RuleVerdict.UNPROVEN);
        assertThat(checked.finding("rule-unproven").orElseThrow().help()).contains("each step checks it");
    }

    @Test
    void theSolverStopsAtTheSameLimitEveryTime() {
        Compilation compilation = Checked.of(REFUNDS).workflow().compilation().orElseThrow();
        CheckedRule rule = compilation.rules().get(0);
        Table table = compilation.deterministic();
        ControlGraph graph = new ControlGraph(
                table,
                RuleMonitor.of(rule.test(), table),
                FieldUsage.ofControlFlow(table, rule.conditions()),
                ControlGraph.budget(Limits.DEFAULT));
        IntPredicate isEnough =
                work -> new Z3Solver().solve(graph, rule.given(), work).isProven();
        int tooLittle = 1;
        int enough = 1 << 20;
        while (enough - tooLittle > 1) {
            int middle = (tooLittle + enough) / 2;
            if (isEnough.test(middle)) {
                enough = middle;
            } else {
                tooLittle = middle;
            }
        }

        for (int repeat = 0; repeat < 3; repeat++) {
            System.gc();
            assertThat(List.of(isEnough.test(tooLittle), isEnough.test(enough))).containsExactly(false, true);
        }
    }
}
