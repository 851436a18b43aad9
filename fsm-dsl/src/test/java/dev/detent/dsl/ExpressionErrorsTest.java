package dev.detent.dsl;

import static dev.detent.dsl.Yamls.findings;
import static dev.detent.dsl.Yamls.only;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Outcome;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionErrorsTest {
    private static final String HEAD = """
            data: {amount: {type: int, min: 0}, tier: [gold, basic], names: list}
            events: {go: {by: string}}
            states: A
            transitions:
            """;

    /** The guard starts in column 9 of line 7. */
    private static String guarded(String guard) {
        return HEAD + "  - from: A\n    on: go\n    if: " + guard;
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            amount > 1 && amuont < 5 => unknown-field 7:23 => did you mean 'amount'?
            by == "ann" => unknown-field 7:9 => did you mean 'event.by'?
            event.amount > 1 => unknown-field 7:9 => did you mean 'amount'?
            context.total > 1 => unknown-field 7:9 => declare it under 'context'
            inStock => unknown-field 7:9 => inStock() for a Java guard
            g() && amount > "5" => type-mismatch 7:16 => two numbers, strings, timestamps or durations
            g() && amount => type-mismatch 7:16 => compare the value with something
            amount + 1 => type-mismatch 7:9 => compare it with something
            names + event.by == names => type-mismatch 7:9 => list + [item]
            amount in [1, "a"] => type-mismatch 7:9 => values of one type
            amount > 9223372036854775808 => type-mismatch 7:18 => 64 bits
            amount = 5 => syntax 7:16 => compare with ==
            amount > 1 and g() => syntax 7:20 => && or ||
            amount > => syntax 7:17 => ends too soon
            tier == “gold” => syntax 7:17 => straight quotes
            tier == "a\\q" => syntax 7:17 => the escapes are
            "tier == \\"gold\\" && nope" => unknown-field 7:30 => declare it
            'event.by == ''😀'' && nope' => unknown-field 7:31 => declare it
            "event.by == '\\x41\\t' && nope" => unknown-field 7:34 => declare it
            floor(amount) > 1 => unsupported 7:9 => 'size'
            active(A) => type-mismatch 7:9 => active("A")
            g() && other() => unbound-name 7:16 => .guard(
            amount < 0 => impossible-guard 7:9 => min and max
            amount > 1 && amount < 2 => impossible-guard 7:9 => min and max
            tier == "glod" => unknown-value 7:17 => did you mean 'gold'?
            """)
    void aMistakeIsFoundAtItsColumn(String guard, String finding, String help) {
        assertThat(findings(guarded(guard))).containsExactly(finding);
        assertThat(only(guarded(guard)).help()).contains(help);
    }

    @Test
    void soIsOneOnALaterLineAndEveryMistakeIsFound() {
        assertThat(findings(guarded(">\r\n      one &&\r\n      g() && two\r\n")))
                .containsExactly("unknown-field 8:7", "unknown-field 9:14");
    }

    @Test
    void inTheBuilderTheExpressionStandsForTheLine() {
        var builder = Workflows.define("w", String.class, String.class).data("n", FieldType.integer());
        builder.from("A").on("go").onlyIf("n > 1 && m > 1").stay();

        assertThat(builder.check())
                .singleElement()
                .asString()
                .containsPattern("ExpressionErrorsTest.java:\\d+:10")
                .contains("| n > 1 && m > 1\n", "|          ^\n");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            on: go, set: {amuont: 1} => unknown-field
            on: go, set: {amount: 1.5} => type-mismatch
            on: go, set: {tier: gold} => unknown-field
            on: go, set: {tier: '"glod"'} => unknown-value
            on: go, set: amount => type-mismatch
            on: go, set: {amount: } => type-mismatch
            on: go, if: g(), raise: go => type-mismatch
            """)
    void aMistakeInAnEffectIsOneFinding(String transition, String code) {
        assertThat(only(HEAD + "  - {from: A, " + transition + "}").code()).isEqualTo(code);
    }

    @Test
    void aPayloadIsThereOnlyForEventsThatDeclareIt() {
        assertThat(findings("""
                events: {a: {n: int}, b: }
                states: A
                transitions:
                  - {from: A, on: [a, b], if: event.n > 0}
                  - {from: A, always: true, if: event.n > 0}
                """)).containsExactly("unknown-field 4:31", "unknown-field 5:33");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "integer",
                "",
                "[]",
                "{default: 1}",
                "{type: int, default: x}",
                "{type: int, default: '1'}",
                "{type: int, min: 2, max: 1}",
                "{type: int, max: 1, default: 2}",
                "{type: int, min: 0.5}"
            })
    void aFaultyFieldIsOneFindingWhereverItIsUsed(String declaration) {
        assertThat(only("data:\n  n: " + declaration
                                + "\nstates: A\ntransitions: {from: A, on: e, if: n > 0, set: {n: n}}")
                        .code())
                .isEqualTo("type-mismatch");
    }

    @Test
    void aGuardIsPossibleIfItIsForOneOfItsEvents() {
        assertThat(findings("""
                events: {small: {n: {type: int, max: 5}}, big: {n: int}}
                states: A
                transitions: {from: A, on: [small, big], if: event.n > 10}
                """)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'context.has && !(context.total <= 5)', 1", "context.total > 5 && context.has, 0"})
    void guardsThatReadTheContextMergeOnlyIfTheyReadItInTheSameCases(String guard, int groups) {
        var workflow = Workflows.parse("""
                context: {has: bool, total: int}
                states: [L, R]
                transitions:
                  - {from: L, on: go, if: context.has && context.total > 5, to: R}
                  - {from: R, on: go, if: "%s", to: L}
                """.formatted(guard), Map.class).compile();

        assertThat(workflow.minimization().redundant()).hasSize(groups);
    }

    @Test
    void earlierGuardsShadowByMeaningAndNeverFalsely() {
        String split = HEAD + """
                  - {from: A, on: go, if: amount > 100}
                  - {from: A, on: go, if: amount < 100}
                  - {from: A, on: go, if: size(names) > 1}
                """;

        assertThat(findings(split + "  - {from: A, on: go}")).isEmpty();
        assertThat(findings(split + "  - {from: A, on: go, if: amount >= 500 && g()}"))
                .containsExactly("shadowed-transition 8:5");
        assertThat(findings(split + "  - {from: A, on: go, if: amount == 100}\n  - {from: A, on: go}"))
                .containsExactly("shadowed-transition 9:5");
    }

    @ParameterizedTest
    @CsvSource({"'!(amount <= 100)', 1", "amount >= 101, 1", "amount >= 100, 0"})
    void theMinimizerComparesGuardsByMeaning(String guard, int groups) {
        var workflow = Yamls.compile("""
                data: {amount: int}
                states: [L, R]
                transitions:
                  - {from: L, on: go, if: amount > 100, set: {amount: amount - 1}, to: R}
                  - {from: R, on: go, if: "%s", set: {amount: (amount-1)}, to: L}
                """.formatted(guard));

        assertThat(workflow.minimization().redundant()).hasSize(groups);
    }

    @Test
    void depthIsLimitedAndWhatIsWithinTheLimitRuns() {
        assertThat(only(guarded("(".repeat(101) + "g()" + ")".repeat(101))).code())
                .isEqualTo("too-large");
        assertThat(only(guarded("amount" + " + 1".repeat(100_000) + " > 0")).code())
                .isEqualTo("too-large");

        var deep =
                Yamls.compile(guarded("(".repeat(100) + "amount" + " + 1".repeat(390) + ")".repeat(100) + " == 390"));
        var run = deep.startWith(Map.of("amount", 0, "tier", "gold", "names", List.of()));
        assertThat(run.fire("go", Map.of("by", "ann"))).isInstanceOf(Outcome.Applied.class);
    }
}
