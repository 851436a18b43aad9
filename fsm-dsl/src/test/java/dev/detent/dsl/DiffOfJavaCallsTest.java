package dev.detent.dsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Workflow;
import dev.detent.testing.WorkflowDiff;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Guards and actions are observers too: what they are told is part of a workflow's behaviour. */
class DiffOfJavaCallsTest {
    private static final String HEAD = """
            data: {price: {type: int, min: 0, max: 100, default: 100}, total: {type: decimal, default: 0}}
            events: {pay: {amount: int}, next: , other: }
            """;

    /** Each workflow is its transitions with ';' between them, and after a bar any entry effects of the state B. */
    private static WorkflowDiff diff(String old, String next) {
        return WorkflowDiff.between(compile(old), compile(next));
    }

    private static Workflow<String, String, Void> compile(String transitions) {
        String[] parts = transitions.split("\\|", -1);
        return Yamls.compile(HEAD
                + "states: {A: , M: , N: , B: {final: true, entry: [%s]}, C: {final: true}}\n"
                        .formatted(parts.length > 1 ? parts[1] : "")
                + Stream.of(parts[0].split(";"))
                        .map(keys -> "{" + keys + "}")
                        .collect(joining(", ", "transitions: [", "]")));
    }

    static Stream<Arguments> differences() {
        return Stream.of(
                Arguments.of(
                        "from: A, on: pay, set: {price: 80}, do: x, to: B",
                        "from: A, on: pay, do: x, to: B | {set: {price: 80}}",
                        "the action 'x' sees {price: 80} in the old, but {price: 100} in the new"),
                Arguments.of(
                        "from: A, on: pay, to: B | {set: {total: total + 1}}, {do: x}",
                        "from: A, on: pay, to: B | {do: x}, {set: {total: total + 1}}",
                        "the action 'x' sees {total: 1.0} in the old, but {total: 0.0} in the new"),
                Arguments.of(
                        "from: A, on: pay, to: M; from: M, always: true, if: g(), set: {price: 80}, to: B; "
                                + "from: M, always: true, set: {price: 80}, to: C",
                        "from: A, on: pay, set: {price: 80}, to: M; from: M, always: true, if: g(), to: B; "
                                + "from: M, always: true, to: C",
                        "the guard 'g' sees {price: 100} in the old, but {price: 80} in the new"),
                Arguments.of(
                        "from: A, on: pay, if: g(), to: B; from: A, on: pay, to: C",
                        "from: A, on: pay, to: M; from: M, always: true, if: g(), to: B; from: M, always: true, to: C",
                        "the guard 'g' sees the event 'pay' in the old, but no event in the new"),
                Arguments.of(
                        "from: A, on: pay, do: x, to: B",
                        "from: A, on: pay, raise: next, to: M; from: M, on: next, do: x, to: B",
                        "the action 'x' sees the event 'pay' in the old, but the event 'next' in the new"),
                Arguments.of(
                        "from: A, on: next, to: M; from: A, on: other, to: N; from: [M, N], on: pay, if: g(), to: B",
                        "from: A, on: next, to: N; from: A, on: other, to: M; from: [M, N], on: pay, if: g(), to: B",
                        "the guard 'g' sees the source 'M' in the old, but the source 'N' in the new"),
                Arguments.of(
                        "from: A, on: pay, to: B",
                        "from: A, on: pay, if: g(), to: B; from: A, on: pay, to: B",
                        "the old calls no more Java, but the new goes on to the guard 'g'"),
                Arguments.of(
                        "from: A, on: pay, do: x, raise: next, to: M; from: M, on: next, to: B; "
                                + "from: M, on: other, to: C",
                        "from: A, on: pay, do: x, to: M; from: M, always: true, to: B; from: M, on: other, to: C",
                        "they may differ if an action raises an event"),
                Arguments.of(
                        "from: A, on: pay, if: g(), to: M; from: M, always: true, if: g(), to: B; "
                                + "from: M, always: true, to: C",
                        "from: A, on: pay, if: g(), to: M; from: M, always: true, if: g(), to: B; "
                                + "from: M, always: true, to: N",
                        "Java answers differently when it is asked again"),
                Arguments.of(
                        "from: A, on: pay, if: g() && price > 5, to: B; from: A, on: pay, if: g(), to: C",
                        "from: A, on: pay, if: price > 5 && g(), to: B; from: A, on: pay, if: price <= 5 && g(), to: C",
                        "the guard 'g' sees no single target in the old, but the target 'B' in the new"));
    }

    @ParameterizedTest
    @MethodSource
    void differences(String old, String next, String how) {
        WorkflowDiff diff = diff(old, next);

        assertThat(diff.isEquivalent()).isFalse();
        assertThat(diff.toString()).contains(how);
    }

    static Stream<Arguments> reorderingsThatNothingCanObserve() {
        String large = "from: A, on: pay, if: event.amount > 5 && g(), set: {total: total + event.amount}, to: B";
        String small = "from: A, on: pay, if: event.amount <= 5 && g(), to: C";
        String then = "from: A, on: pay, if: g(), set: {total: total + event.amount}, to: B";
        String otherwise = "from: A, on: pay, if: '!g()', to: C";
        return Stream.of(
                Arguments.of(large + ";" + small, small + ";" + large),
                Arguments.of(then + ";" + otherwise, otherwise + ";" + then),
                Arguments.of(
                        "from: A, on: pay, set: {price: 80}, to: B | {do: x}",
                        "from: A, on: pay, to: B | {set: {price: 80}}, {do: x}"),
                Arguments.of(
                        "from: A, on: pay, to: B | {set: {price: 80}}, {set: {total: total * 2}}, {do: x}",
                        "from: A, on: pay, to: B | {set: {total: total * 2}}, {set: {price: 80}}, {do: x}"),
                Arguments.of(
                        "from: A, on: pay, to: B | {emit: m}, {set: {total: total * 2}}, {do: x}",
                        "from: A, on: pay, to: B | {set: {total: total * 2}}, {do: x}, {emit: m}"),
                Arguments.of(
                        "from: A, on: pay, if: price > 50 && g(), to: B; "
                                + "from: A, on: pay, if: price <= 50 && h(), to: C",
                        "from: A, on: pay, if: price <= 50 && h(), to: C; "
                                + "from: A, on: pay, if: price > 50 && g(), to: B"),
                Arguments.of(
                        "from: A, on: pay, do: x, raise: next, to: M; from: M, on: next, set: {price: 80}, to: B",
                        "from: A, on: pay, do: x, raise: next, to: M; from: M, on: next, to: N; "
                                + "from: N, always: true, set: {price: 80}, to: B"));
    }

    @ParameterizedTest
    @MethodSource
    void reorderingsThatNothingCanObserve(String old, String next) {
        assertThat(diff(old, next)).hasToString("no run tells them apart").matches(WorkflowDiff::isEquivalent);
    }

    @Test
    void aRenamingIsEquivalentAndNamesTheJavaThatIsToldOfIt() {
        String old = "states: {A: , B: {final: true}}\ntransitions: [{from: A, on: go, if: g(), to: B}]";

        WorkflowDiff diff = WorkflowDiff.between(Yamls.compile(old), Yamls.compile(old.replace("A", "Z")));

        assertThat(diff.isEquivalent()).isTrue();
        assertThat(diff.toString()).contains("unless the guard 'g' asks for the name of a renamed or merged state");
    }

    @Test
    void aRuleThatOnlyOneHasIsNamedSinceItCanFailAStep() {
        String old = "states: {A: , B: {final: true}}\ntransitions: [{from: A, on: go, do: x, to: B}]\n";

        assertThat(WorkflowDiff.between(Yamls.compile(old), Yamls.compile(old + "rules: {once: {never: go go}}")))
                .matches(WorkflowDiff::isEquivalent)
                .asString()
                .endsWith("breaks a rule which only one workflow enforces: 'once'");
    }

    @Test
    void aGuardOfANondeterministicWorkflowTellsItsStatesApart() {
        String yaml = """
                nondeterministic: true
                states: {New: , M: , D: , X: , Z: {final: true}}
                transitions:
                  - {from: New, on: small, to: %s}
                  - {from: New, on: large, to: %s}
                  - {from: New, on: large, to: X}
                  - {from: [M, D], on: approve, if: g(), to: Z}
                """;

        assertThat(WorkflowDiff.between(
                                Yamls.compile(yaml.formatted("M", "D")), Yamls.compile(yaml.formatted("D", "M")))
                        .toString())
                .contains("the guard 'g' sees the source 'M' in the old, but the source 'D' in the new");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            tier: [gold, basic] => tier: [gold, basic, trial] => the context field 'tier'
            level: {type: int, default: 0} => level: int => the context field 'level'
            fee: {type: int, max: 5} => fee: {type: int, max: 9} => the result of the task 'work'
            note: {type: int, default: 0} => note: int => the data field 'note'
            go: {} => go: {by: {type: int, default: 0}} => the field 'by' of the event 'go'
            """)
    void anInputThatAcceptsOtherValuesIsADifference(String old, String next, String input) {
        String yaml = """
                context: {tier: [gold, basic], level: {type: int, default: 0}}
                data: {note: {type: int, default: 0}}
                events: {go: {}}
                states: {A: , B: {task: {run: work, result: {fee: {type: int, max: 5}}}}, C: {final: true}}
                transitions:
                  - {from: A, on: go, if: context.tier == "gold" && context.level > 1, to: B}
                  - {from: B, done: true, to: C}
                """;
        Function<String, Workflow<?, ?, ?>> compile = text ->
                Workflows.parse(text, Map.class).task("work", attempt -> null).compile();

        WorkflowDiff diff = WorkflowDiff.between(compile.apply(yaml), compile.apply(yaml.replace(old, next)));

        assertThat(diff.isEquivalent()).isFalse();
        assertThat(diff.toString()).contains(input + " does not accept the same values in both workflows");
    }

    @Test
    void statesWithDoneTransitionsMayBeWrittenInAnotherOrder() {
        String first = "  P: {states: {P1: , P2: {final: true}}}\n";
        String second = "  Q: {states: {Q1: , Q2: {final: true}}}\n";
        String yaml = "initial: P\nstates:\n%s%stransitions:\n  - {from: P1, on: go, do: x, to: P2}\n"
                + "  - {from: Q1, on: go, to: Q2}\n%s%s";
        String toQ = "  - {from: P, done: true, to: Q}\n";
        String toP = "  - {from: Q, done: true, do: y, to: P}\n";

        assertThat(WorkflowDiff.between(
                        Yamls.compile(yaml.formatted(first, second, toQ, toP)),
                        Yamls.compile(yaml.formatted(second, first, toP, toQ))))
                .hasToString("no run tells them apart");
    }

    @Test
    void anActionSeesTheDefaultsOfAStoredPayload() {
        String yaml = """
                events: {pay: , ship: {carrier: {type: string, default: post}}}
                states: {A: {defer: ship}, B: , C: {final: true}}
                transitions: [{from: A, on: pay, to: B}, {from: B, on: ship, do: x, to: C}]
                """;

        assertThat(WorkflowDiff.between(Yamls.compile(yaml), Yamls.compile(yaml.replace("post", "courier")))
                        .toString())
                .contains("sees the payload {carrier: \"post\"} in the old, but the payload {carrier: \"courier\"}");
    }

    @Test
    void anActionSeesTheDeclaredFieldsOfATasksResult() {
        String yaml = """
                states: {A: {task: {run: work, result: {id: {type: int, default: 1}}}}, B: {final: true}}
                transitions: [{from: A, done: true, do: x, to: B}]
                """;
        Function<String, Workflow<?, ?, ?>> compile =
                text -> Yamls.draft(text).task("work", attempt -> null).compile();

        assertThat(WorkflowDiff.between(compile.apply(yaml), compile.apply(yaml.replace("default: 1", "default: 2")))
                        .toString())
                .contains("sees the payload {id: 1} in the old, but the payload {id: 2}");
    }
}
