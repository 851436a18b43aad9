package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Workflow;
import dev.detent.testing.WorkflowDiff;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    private static final String OLD = """
            data: {amount: decimal}
            states: {New: , Small: , Large: {task: work}, Done: {final: true}, Canceled: {final: true}}
            transitions:
              - {from: New, on: pay, if: amount > 100, do: x, to: Large}
              - {from: New, on: pay, to: Small}
              - {from: [Small, Large], on: ship, if: amount * 2 > 10 || g(), emit: m, to: Done}
              - {from: New, after: 1h, to: Canceled}
            """;

    private static WorkflowDiff diff(String old, String next) {
        return WorkflowDiff.between(
                Yamls.draft(old).task("work", attempt -> null).compile(),
                Yamls.draft(next).task("work", attempt -> null).compile());
    }

    @Test
    void rewordedAndReorderedGuardsAreEquivalent() {
        String next = OLD.replace("if: amount > 100, do: x, to: Large", "if: 100 >= amount, to: Small")
                .replace("on: pay, to: Small", "on: pay, do: x, to: Large");

        assertThat(diff(OLD, next).isEquivalent()).isTrue();
    }

    @Test
    void aRenamedStateIsEquivalentButStrandedUnlessItHasWas() {
        String renamed = OLD.replace("Done", "Delivered");
        WorkflowDiff careless = diff(OLD, renamed);
        WorkflowDiff careful = diff(OLD, renamed.replace("Delivered: {", "Delivered: {was: Done, "));

        assertThat(careless.isEquivalent()).isTrue();
        assertThat(careless.stranded()).containsExactly("Done");
        assertThat(careful.keepsInstances()).isTrue();
        assertThat(careful.successors()).containsEntry("Done", "Delivered").containsEntry("New", "New");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            amount > 100 => amount > 500 => --data '{amount: 101}' pay => the old runs 'x', but the new runs nothing
            after: 1h => after: 2h => --data '{amount: 1}' +1h => 'Canceled' (final), but the new is in 'New'
            to: Canceled => to: Done => --data '{amount: 1}' +1h => but the new is in 'Done' (final)
            g(), emit => g(), reason: why, emit => --data '{amount: 1}' --guard g=false pay ship => because 'why'
            task: work => task: {run: work, attempts: 2} => --data '{amount: 101}' pay => (attempts 2,
            New: , => New: {defer: ship}, => --data '{amount: 1}' ship => the old refuses it, but the new defers it
            """)
    void aChangeIsShownByTheShortestRun(String old, String next, String run, String how) {
        WorkflowDiff diff = diff(OLD, OLD.replace(old, next));

        assertThat(diff.isEquivalent()).isFalse();
        assertThat(diff.run().orElseThrow()).hasToString(run);
        assertThat(diff.toString()).contains(how);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        on: ping, to: A => on: ping => +9m59s999ms ping +1ms
        n: int => n: {type: int, max: 100} => 'pay {n: 101}'
        n: int => n: decimal => 'pay {n: 1.5}'
        default: true => default: false => 'pay {n: 1}'
        to: Y => to: X => 'pay {n: 1}'
        """)
    void aSubtleChangeIsShownToo(String old, String next, String run) {
        String yaml = """
        context: {vip: {type: bool, default: true}}
        events: {ping: , pay: {n: int}}
        states: {A: , X: {final: true}, Y: {final: true}}
        transitions:
          - {from: A, after: 10m, to: X}
          - {from: A, on: ping, to: A}
          - {from: A, on: pay, if: context.vip, to: Y}
        """;
        Function<String, Workflow<?, ?, ?>> compile =
                text -> Workflows.parse(text, Map.class).compile();

        assertThat(WorkflowDiff.between(compile.apply(yaml), compile.apply(yaml.replace(old, next)))
                        .run())
                .get()
                .hasToString(run);
    }

    @Test
    void twoEndsThatBecomeOneAreADifference() {
        String ends = "states: {A: , X: {final: true}, Y: {final: true}}\n";
        String moves = "transitions: [{from: A, on: ok, to: X}, {from: A, on: no, to: Y}]";

        assertThat(diff(ends + moves, "states: {A: , Z: {final: true}}\n" + moves.replaceAll("[XY]", "Z"))
                        .isEquivalent())
                .isFalse();
    }

    @Test
    void aGuardThatMovesPastAnActionIsNotProvenTheSame() {
        String states = "states: {A: , M: , X: {final: true}, Y: {final: true}}\ntransitions:\n";
        WorkflowDiff diff = diff(
                states + """
        - {from: A, on: go, do: x, to: M}
        - {from: M, always: true, if: g(), to: X}
        - {from: M, always: true, to: Y}
        """, states + "- {from: A, on: go, if: g(), do: x, to: X}\n- {from: A, on: go, do: x, to: Y}");

        assertThat(diff.isEquivalent()).isFalse();
    }

    @Test
    void droppingATimerNeedsANewVersionAndDroppingAWrapperStrandsNothing() {
        String wrapped = OLD.replace("{New: ,", "{Open: {states: [New]},");
        String untimed = OLD.replace("after: 1h", "on: cancel");

        assertThat(diff(wrapped, OLD).keepsInstances()).isTrue();
        assertThat(diff(OLD, untimed).toString()).contains("raise 'version'");
        assertThat(diff(OLD, untimed + "version: 2").keepsInstances()).isTrue();
    }

    @Test
    void aNewPayloadFieldThatMustBeGivenIsADifference() {
        assertThat(diff(OLD, OLD + "events: {pay: {by: string}, ship: }").toString())
                .contains("the new refuses its payload");
    }

    @Test
    void aPassThroughStateAndNestingChangeNothingButTheTargetThatAnActionIsTold() {
        String direct = "states: {A: , B: {final: true}}\ntransitions: [{from: A, on: go, emit: x, to: B}]";
        String indirect = """
                states: {P: {states: {A: , Via: {entry: {emit: x}}}}, B: {final: true}}
                transitions: [{from: A, on: go, to: Via}, {from: Via, always: true, to: B}]
                """;

        assertThat(diff(direct, indirect).isEquivalent()).isTrue();
        assertThat(diff(direct.replace("emit", "do"), indirect.replace("emit", "do")))
                .hasToString(
                        "after [go], the action 'x' sees the target 'B' in the old, but the target 'Via' in the new");
    }

    @Test
    void whatCannotBeProvenIsNotCalledEquivalent() {
        WorkflowDiff diff = diff(OLD, OLD.replace("amount * 2", "amount + amount"));

        assertThat(diff.isEquivalent()).isFalse();
        assertThat(diff.run()).isEmpty();
        assertThat(diff.toString()).contains("could not be proven");
    }

    @Test
    void fieldsThatAStoredInstanceMayNotFitAreFlagged() {
        WorkflowDiff diff = diff(
                OLD,
                OLD.replace(
                        "amount: decimal",
                        "amount: {type: decimal, min: 0}, owner: string, note: {type: string, default: x}"));

        assertThat(diff.unfitFields()).containsExactly("owner", "amount");
        assertThat(diff.keepsInstances()).isFalse();
    }
}
