package dev.detent.dsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Run;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    private static final String ORDER = """
            data:
              approved: {type: bool, default: false}
              tries: {type: int, default: 0, min: 0, max: 2}
              total: {type: int, default: 0}
            events: {approve: , pay: {amount: int}, retry: , ship: , cancel: , reopen: }
            states: {Open: {states: [New, Paid]}, Shipped: {final: true}, Canceled: {accepting: true}}
            transitions:
              - {from: New, on: approve, set: {approved: true}}
              - {from: New, on: retry, set: {tries: tries + 1}}
              - {from: New, on: pay, if: approved && event.amount > 0, set: {total: total + event.amount}, to: Paid}
              - {from: Paid, on: ship, if: inStock(), to: Shipped}
              - {from: Open, on: cancel, to: Canceled}
              - {from: Canceled, on: reopen, if: total * total == 49, to: Paid}
            """;

    /** Checks a rule on a workflow that may rely on its bounds, and that need not always be able to finish. */
    private static List<Diagnostic> check(String yaml, String rule) {
        return check(yaml, rule, "[overflow, cannot-finish]");
    }

    private static List<Diagnostic> check(String yaml, String rule, String allowed) {
        return Yamls.draft(yaml + "rules:\n  the rule: " + rule + "\nallow: " + allowed)
                .guard("inStock", call -> true)
                .check();
    }

    private static Run breach(String yaml, String rule) {
        List<Diagnostic> found = check(yaml, rule);
        assertThat(found).map(Diagnostic::code).containsExactly("rule-violated");
        return found.get(0).run();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{never: ship .}",
                "{never: 'retry .* retry .* retry'}",
                "{never: '^[^approve]* pay', given: '!approved'}",
                "{must: '.* (ship | cancel)'}",
                "{never: '@Shipped .* @Open'}",
                "{forbid: {from: Canceled, to: Shipped}}"
            })
    void isProven(String rule) {
        assertThat(check(ORDER, rule)).isEmpty();
    }

    @Test
    void aViolationHasTheShortestRunWithItsValues() {
        assertThat(check(ORDER, "\n    never: pay .* ship").get(0)).hasToString("""
                error[rule-violated]: a run breaks the rule 'the rule'
                  --> <string>:16:5
                   |
                16 |     never: pay .* ship
                   |     ^^^^^
                   = help: guard or remove a transition on this run, or correct the rule
                   = shortest run: New --approve--> New --pay [approved && event.amount > 0]--> Paid \
                --ship [inStock()]--> Shipped
                   = its steps: approve 'pay {amount: 1}' ship""");
    }

    /** The events that the checks generate for parallel regions also have names that begin with NUL. */
    @Test
    void aPatternSeesAnEventWhoseNameBeginsWithNul() {
        String yaml = """
                states: {New: , Open: , Closed: {final: true}}
                transitions: [{from: New, on: "\\0open", to: Open}, {from: Open, on: close, to: Closed}]
                """;

        assertThat(breach(yaml, "{never: . close}").steps()).hasSize(2);
    }

    @Test
    void aDefaultIsNoPromise() {
        Diagnostic found = check(ORDER, "{never: '^[^approve]* pay'}").get(0);

        assertThat(found.run().data()).containsEntry("approved", true);
        assertThat(found.help()).contains("'given'");
    }

    @Test
    void forbidCountsTheStatesWithinAndTheWholeStep() {
        assertThat(breach(ORDER, "{forbid: {from: Open, to: Canceled}}").steps())
                .containsExactly("cancel");
        String held = """
                states: {A: {defer: next}, B: , C: {final: true}}
                transitions: [{from: A, on: go, to: B}, {from: B, on: next, to: C}]
                """;
        assertThat(breach(held, "{forbid: {from: A, to: C}}").steps()).containsExactly("next", "go");
        assertThat(check(held.replace("defer: next", ""), "{forbid: {from: A, to: C}}"))
                .isEmpty();
    }

    @Test
    void whatCannotBeDecidedIsAWarningWithTheReason() {
        Diagnostic found =
                check(ORDER.replace("== 49", "== 50"), "{never: reopen}").get(0);

        assertThat(found.code()).isEqualTo("rule-unproven");
        assertThat(found.message()).contains("calculations with 'total'");
        assertThat(check(ORDER.replace("== 49", "== 50"), "{never: reopen}", "[overflow, rule-unproven]"))
                .isEmpty();
    }

    @Test
    void aRunMayNeedAGuardOrTheContextToChange() {
        String yaml = """
                context: {level: int}
                states: {A: , B: , C: {final: true}}
                transitions:
                  - {from: A, on: go, if: g() && context.level > 5, to: B}
                  - {from: B, always: true, if: "!g() && context.level < 3", to: C}
                """;

        var draft =
                Workflows.parse(yaml + "rules: {r: {never: '@C'}}", Map.class).guard("g", call -> true);

        assertThat(draft.check())
                .singleElement()
                .extracting(Diagnostic::run)
                .hasToString("--context '{level: 6}' go guard:g=false 'context:{level: 1}' +0s");
    }

    @Test
    void timersAndTasksAreFollowed() {
        String yaml = """
                states: {P: {states: {A: , Late: }}, B: {task: work}, Failed: {final: true}}
                transitions:
                  - {from: P, after: 1h, to: B}
                  - {from: A, after: 2h, to: Late}
                  - {from: B, failed: true, to: Failed}
                rules: {slow: {never: '@Late'}, lossy: {never: '@Failed'}}
                """;
        List<Diagnostic> errors =
                Yamls.draft(yaml).task("work", attempt -> null).check();

        assertThat(errors)
                .filteredOn(found -> found.code().startsWith("rule"))
                .singleElement()
                .extracting(found -> found.run().steps())
                .isEqualTo(List.of("+1h", "failed:work {error: \"a\"}"));
    }

    @Test
    void aTimerThatRanOutUnseenHoldsNoOtherBack() {
        String yaml = """
        states: {P: {states: {A: , B: }}, Safe: {final: true}, Bad: {final: true}}
        transitions:
          - {from: A, on: go, to: B}
          - {from: P, after: 1m, if: 'active("B")', to: Safe}
          - {from: B, after: 5m, to: Bad}
        """;

        assertThat(breach(yaml, "{never: '@Bad'}").steps()).containsExactly("+1m", "go", "+5m");
    }

    @Test
    void fieldsThatHaveNothingToDoWithARuleCostNothing() {
        String flags =
                IntStream.range(0, 40).mapToObj(i -> "  f" + i + ": bool\n").collect(joining());
        String flips = IntStream.range(0, 40)
                .mapToObj(i -> "  - {from: New, on: retry, if: f%d, set: {f%d: false}}\n".formatted(i, i))
                .collect(joining());
        String yaml = ORDER.replace("data:\n", "data:\n" + flags).replace("transitions:\n", "transitions:\n" + flips);

        assertThat(check(yaml, "{never: '^[^approve]* pay', given: '!approved'}"))
                .isEmpty();
    }

    @Test
    void boundedIntsAreFollowedThroughSums() {
        assertThat(check("""
        data: {n: {type: int, min: 0, max: 5000}}
        events: {add: {k: {type: int, min: 1, max: 50}}, pay: }
        states: {A: , B: {final: true}}
        transitions:
          - {from: A, on: add, if: n + event.k <= 60, set: {n: n + event.k}}
          - {from: A, on: pay, if: n > 60, to: B}
        """, "{never: pay, given: n <= 3}")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {never: shipp} => unknown-event => did you mean 'ship'?
            {never: '@Payd'} => unknown-state => did you mean 'Paid'?
            {forbid: {from: New, to: Lost}} => unknown-state => the states are
            {forbid: {from: New}} => syntax => {from: A, to: B}
            {never: pay, must: pay} => syntax => a rule for each
            {never: 'pay ^ship'} => syntax => whole pattern
            {never: ship ., given: tries > 2} => impossible-guard => min and max
            {never: ship ., given: inStock()} => unsupported => starting data
            {never: ship ., given: totl > 1} => unknown-field => did you mean 'total'?
            pay ship => type-mismatch => 'never'
            """)
    void aMistakeInARuleIsOneError(String rule, String code, String help) {
        assertThat(check(ORDER, rule)).singleElement().satisfies(found -> {
            assertThat(found.code()).isEqualTo(code);
            assertThat(found.help()).contains(help);
        });
    }

    @Test
    void aStateThatARuleNamesDoesNotMerge() {
        String yaml = "minimize: true\nstates: [A, B]\ntransitions: [{from: [A, B], on: go, to: B}]\n";

        assertThat(Yamls.compile(yaml).minimization().table()).isEqualTo(1);
        assertThat(Yamls.compile(yaml + "rules: {r: {forbid: {from: B, to: A}}}")
                        .minimization()
                        .table())
                .isEqualTo(2);
    }

    @Test
    void theBuilderHasRulesToo() {
        // spotless:off
        var builder = Workflows.define("w", String.class, String.class)
                .data("amount", FieldType.decimal())
                .finals("Paid")
                .from("New").on("pay").onlyIf("amount < 100").to("Paid")
                .rule("small only").given("amount >= 100").never("@Paid")
                .rule("one way").forbid("Paid", "New")
                .rule("just so").must("pay");
        // spotless:on
        assertThat(builder.check()).map(Diagnostic::code).containsExactly("cannot-finish", "vacuous-rule");

        assertThatThrownBy(builder.rule("none").given("amount > 99.5").never("pay")::compile)
                .hasMessageContaining("RulesTest.java")
                .hasMessageContaining("its steps: --data '{amount: 99.75}' pay");
    }

    @Test
    void rulesOnTenThousandStatesAreDecided() {
        int last = 9_999;
        String yaml = IntStream.range(0, last)
                        .mapToObj(i -> "S" + i + ": ")
                        .collect(joining(", ", "states: {", ", S9999: {final: true}}\ntransitions:\n"))
                + IntStream.range(0, last)
                        .mapToObj(i -> "  - {from: S%d, on: next, to: S%d}\n  - {from: S%d, on: back, to: S0}\n"
                                .formatted(i, i + 1, i))
                        .collect(joining());

        assertThat(check(yaml, "{never: back . @S9999}")).isEmpty();
        assertThat(breach(yaml, "{never: '@S9999'}").steps()).hasSize(last);
    }
}
