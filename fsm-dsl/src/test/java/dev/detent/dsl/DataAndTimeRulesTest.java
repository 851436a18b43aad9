package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Limit;
import dev.detent.StepFailedException;
import dev.detent.internal.assembly.CompiledWorkflow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules {@code invariant}, {@code eventually} and {@code within}, and messages in patterns, without the solver. */
class DataAndTimeRulesTest {
    private static final String REVIEW = """
        data: {urgent: {type: bool, default: false}, rounds: {type: int, min: 0, max: 2, default: 0}}
        states: {Draft: , Review: , Director: , Approved: {final: true}, Closed: {final: true}}
        transitions:
          - {from: Draft, on: submit, to: Review}
          - {from: Review, every: 1d, emit: reminder}
          - {from: Review, on: escalate, if: rounds < 2, set: {rounds: rounds + 1}, to: Director}
          - {from: [Review, Director], on: approve, emit: receipt, to: Approved}
          - {from: [Review, Director], after: 7d, to: Closed}
        """;

    private static final String ACCOUNT = """
        data: {limit: int, used: {type: int, default: 0}}
        events: {use: {amount: int}, close: }
        states: {Open: , Closed: {final: true}}
        transitions:
          - {from: Open, on: use, set: {used: used + event.amount * event.amount}, do: book}
          - {from: Open, on: close, to: Closed}
        rules: {r: {given: used == 0 && limit > 1000000, invariant: used % 1000003 != 249994}}
        """;

    private static List<String> findings(String yaml) {
        return Workflows.parse(yaml).check().stream()
                .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
                .map(found -> (found.code() + " " + String.join(" ", found.run().steps())).strip())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        given: rounds == 0, invariant: rounds < 2 |
        given: rounds == 0, in: Director, invariant: rounds == 1 |
        given: rounds == 0, invariant: rounds == 0 | rule-violated submit escalate
        in: Review, invariant: '!urgent' | rule-violated submit
        from: Review, eventually: [Approved, Closed] |
        from: Review, eventually: Approved | rule-violated submit escalate +7d
        from: Review, eventually: [Approved, Closed], within: 14d |
        from: Director, eventually: [Approved, Closed], within: 7d |
        from: Director, eventually: [Approved, Closed], within: 6d | rule-violated submit escalate +6d
        from: Review, eventually: [Approved, Closed], within: 9d | rule-violated submit +3d escalate +6d
        from: Draft, eventually: [Approved, Closed], within: 99d | rule-violated +99d
        never: '!receipt .* !receipt' |
        never: '!reminder !reminder' | rule-violated submit +2d
        never: '[^!receipt] @Approved' |
        never: '!reciept' | unknown-event
        eventually: Closed | syntax
        in: Draft, never: submit | syntax
        in: Drafted, invariant: urgent | unknown-state
        invariant: now > now | unsupported
        from: Approved, eventually: Approved |
        forbid: {from: Approved, to: Draft} | vacuous-rule
        """)
    void aRuleHasItsVerdict(String rule, String finding) {
        assertThat(findings(REVIEW + "rules: {r: {" + rule + "}}"))
                .isEqualTo(Stream.ofNullable(finding).toList());
    }

    @Test
    void aGoalCountsEvenIfTheSameStepGoesBack() {
        assertThat(findings("""
        states: {A: {accepting: true}, B: }
        transitions: [{from: A, after: 1h, to: B}, {from: B, always: true, to: A}]
        rules: {r: {from: A, eventually: B}, s: {from: A, eventually: B, within: 1h}}
        """)).isEmpty();
    }

    @Test
    void theBuilderDeclaresTheSameRules() {
        var java = Workflows.define("review", String.class, String.class)
                .data("n", FieldType.integer())
                .states("A", "B")
                .finals("B")
                .from("A")
                .after(Duration.ofHours(1))
                .to("B")
                .rule("r")
                .given("n > 0")
                .invariant("n > 0")
                .rule("s")
                .given("n > 0")
                .invariant("B", "n >= 0")
                .rule("t")
                .eventually("A", List.of("B"))
                .rule("u")
                .eventually("A", List.of("B"), Duration.ofHours(1))
                .compile();

        var yaml = Workflows.parse(CompiledWorkflow.of(java).definitionText());

        assertThat(yaml.check()).isEmpty();
        assertThat(List.of(java.model(), yaml.model()))
                .allSatisfy(model -> assertThat(model.rules())
                        .map(rule -> rule.kind() + " "
                                + Stream.of(rule.source(), rule.condition(), rule.within())
                                        .flatMap(Optional::stream)
                                        .toList()
                                + rule.goals())
                        .containsExactly(
                                "INVARIANT [n > 0][]",
                                "INVARIANT [B, n >= 0][]",
                                "EVENTUALLY [A][B]",
                                "EVENTUALLY [A, PT1H][B]"));
    }

    @Test
    void aStepThatBreaksAnUnprovenInvariantFailsBeforeItsActionRuns() {
        AtomicInteger booked = new AtomicInteger();
        var draft = Workflows.parse(ACCOUNT).action("book", call -> booked.incrementAndGet());
        var accounts = draft.compile();
        var account = accounts.startWith(Map.of("limit", 2_000_000));

        account.fire("use", Map.of("amount", 900)).orThrow();

        assertThatThrownBy(() -> account.fire("use", Map.of("amount", 1_200)))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("would break the rule 'r'");
        assertThat(booked).hasValue(1);
        assertThat(account.data()).containsEntry("used", 810_000L);
        assertThat(accounts.startWith(Map.of("limit", 5))
                        .fire("use", Map.of("amount", 1_500))
                        .isApplied())
                .as("an instance that is not given")
                .isTrue();
    }

    @Test
    void withoutTheSolverARuleOnArithmeticIsUnprovenAndTheMessageSaysWhy() {
        String yaml = ACCOUNT.replace(", do: book", "").replace("used % 1000003 != 249994", "used >= 0");

        assertThat(Workflows.parse(yaml).check())
                .singleElement()
                .asString()
                .contains("rule-unproven", "dev.detent:fsm-solver, is not on the class path");
    }

    @Test
    void thirtyUnrelatedFlagsDoNotKeepARuleFromBeingRefuted() {
        StringBuilder yaml = new StringBuilder(
                "states: {A: , B: , C: {final: true}}\ndata:\n  n: {type: int, min: 0, max: 9, default: 0}\n");
        IntStream.range(0, 30).forEach(flag -> yaml.append("  f%d: {type: bool, default: false}\n".formatted(flag)));
        yaml.append("transitions:\n");
        IntStream.range(0, 30)
                .forEach(flag ->
                        yaml.append("  - {from: [A, B], on: set%d, if: '!f%<d', set: {f%<d: true}}\n".formatted(flag)));
        yaml.append("""
          - {from: A, on: up, if: n < 9, set: {n: n + 1}}
          - {from: A, on: go, if: n == 9, to: B}
          - {from: [A, B], on: end, to: C}
        rules: {r: {given: n == 0, never: '@B'}}
        """);

        assertThat(Workflows.parse(yaml.toString()).limit(Limit.WORK, 400_000).check())
                .singleElement()
                .satisfies(found -> assertThat(found.run().steps()).hasSize(10).endsWith("up", "go"));
    }
}
