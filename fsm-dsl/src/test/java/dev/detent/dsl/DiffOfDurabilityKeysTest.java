package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Workflow;
import dev.detent.testing.WorkflowDiff;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a diff makes of renamed, retained and dropped fields, of keys, of {@code catchUp} and of sensitivity. */
class DiffOfDurabilityKeysTest {
    private static final String OLD = """
            data: {amount: {type: int, default: 0}, tip: {type: int, default: 0}}
            events: {add: {n: int}, pay: }
            states:
              Open: {exit: {set: {tip: amount / 10}}}
              Paid: {final: true}
            transitions:
              - {from: Open, on: add, set: {amount: amount + event.n}}
              - {from: Open, after: 1h, to: Open}
              - {from: Open, on: pay, if: amount > 100, to: Paid}
            rules: {never twice: {given: amount > 0, never: pay pay}}
            """;
    private static final String WITH_TASK = OLD.replace("Open: {exit", "Open: {task: {run: work, key: amount}, exit");

    private static Workflow<String, String, Void> compile(String yaml) {
        return Yamls.draft(yaml).task("work", attempt -> null).compile();
    }

    private static WorkflowDiff diff(String old, String next) {
        return WorkflowDiff.between(compile(old), compile("version: 2\n" + next));
    }

    private static String renamed(String yaml) {
        return yaml.replace("amount", "total").replace("total: {type", "total: {was: amount, type");
    }

    @Test
    void aPureRenameIsEquivalentAndLosesNothing() {
        WorkflowDiff diff = diff(OLD, renamed(OLD));

        assertThat(diff).matches(WorkflowDiff::isEquivalent).matches(WorkflowDiff::keepsInstances);
        assertThat(diff).hasToString("no run tells them apart");
    }

    @Test
    void aRenameIsFollowedThroughAKeyAndARuleAndNamesTheJavaThatCouldSeeIt() {
        String old = WITH_TASK.replace("to: Paid", "do: x, to: Paid");

        assertThat(diff(old, renamed(old)))
                .matches(WorkflowDiff::isEquivalent)
                .matches(WorkflowDiff::keepsInstances)
                .hasToString("no run tells them apart, unless Java reads renamed data by its old name: 'amount'");
    }

    @Test
    void aRenameLeavesAPayloadFieldOfTheSameNameAlone() {
        String old = OLD.replace("{n: int}", "{amount: int}").replace("event.n", "event.amount");
        String next = renamed(OLD).replace("{n: int}", "{amount: int}").replace("event.n", "event.amount");

        assertThat(diff(old, next).isEquivalent()).isTrue();
    }

    @Test
    void aRenameInAPatternIsEquivalent() {
        String old = "{data: {amount: {type: int}}, pattern: a b*}";

        assertThat(WorkflowDiff.between(compile(old), compile(renamed(old).replace("{data", "{version: 2, data"))))
                .matches(WorkflowDiff::isEquivalent)
                .matches(WorkflowDiff::keepsInstances);
    }

    @Test
    void goingBackToAFormerNameIsARenameToo() {
        assertThat(diff(renamed(OLD), OLD)).matches(WorkflowDiff::isEquivalent).matches(WorkflowDiff::keepsInstances);
    }

    @Test
    void aRenameNeedsANewVersion() {
        WorkflowDiff diff = WorkflowDiff.between(compile(OLD), compile(renamed(OLD)));

        assertThat(diff.keepsInstances()).isFalse();
        assertThat(diff.toString()).contains("raise 'version'");
    }

    @Test
    void aChangeBesideARenameIsFoundWithTheValueUnderBothNames() {
        String old = """
                data: {amount: {type: int}}
                states: [A, B]
                transitions: [{from: A, on: go, if: amount > 100, to: B}]
                """;

        WorkflowDiff diff = diff(old, renamed(old).replace("> 100", ">= 100"));

        assertThat(diff.run().orElseThrow().data()).isEqualTo(Map.of("amount", 100L, "total", 100L));
    }

    @Test
    void aRenamedFieldThatAllowsFewerValuesMayNotFit() {
        assertThat(diff(OLD, renamed(OLD).replace("was: amount,", "was: amount, min: 0,"))
                        .unfitFields())
                .containsExactly("total");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            data: {} => true
            data: {flag: {type: bool, default: true}} => true
            data: {total: {type: int, default: 0}} => false
            dropped: amount => false
            """)
    void aRemovedFieldIsKeptUnlessItIsDroppedOrLooksRenamed(String next, boolean isKept) {
        WorkflowDiff diff = diff("data: {amount: int}\nstates: A", next + "\nstates: A");

        assertThat(diff.keepsInstances()).isEqualTo(isKept);
        assertThat(diff.unfitFields().contains("amount")).isEqualTo(!isKept);
    }

    @Test
    void aNameThatWasAlreadyDroppedIsNoNewLoss() {
        assertThat(diff("dropped: a\nstates: A", "dropped: a\nstates: A").keepsInstances())
                .isTrue();
        assertThat(diff("dropped: a\nstates: A", "dropped: [a, b]\nstates: A").unfitFields())
                .containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            after: 1h => after: 1h, catchUp: true => has 'catchUp' on nothing, but the new has 'catchUp' on 'after 1h'
            key: amount => key: tip => gives 'work' the key 'amount', but the new gives 'work' the key 'tip'
            , key: amount => `` => gives 'work' the key 'amount', but the new gives 'work' a generated key
            """)
    void aChangedKeyOrCatchUpIsADifference(String old, String next, String sentence) {
        WorkflowDiff diff = diff(WITH_TASK, WITH_TASK.replace(old, next));

        assertThat(diff.isEquivalent()).isFalse();
        assertThat(diff.toString()).contains(sentence);
    }

    @Test
    void movingASetPastAKeyThatReadsItsFieldIsADifference() {
        String yaml = """
                data: {n: {type: int, default: 0}}
                states: {P: {%s task: {run: work, key: n}, states: {A: {%s}}}}
                """;
        String entry = "entry: {set: {n: 1}},";

        WorkflowDiff diff = diff(yaml.formatted(entry, ""), yaml.formatted("", entry));

        assertThat(diff.toString()).contains("the new gives 'work' the key 'n' before 'n = 1'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {n: int} => {n: {type: int, sensitive: true}}
            amount: {type => amount: {sensitive: true, type
            amount: {type => amount: {was: sum, type
            key: amount => key: (amount)
            """)
    void sensitivityAndFormerNamesDoNotChangeBehaviour(String old, String next) {
        assertThat(diff(WITH_TASK, WITH_TASK.replace(old, next)))
                .matches(WorkflowDiff::isEquivalent)
                .matches(WorkflowDiff::keepsInstances);
    }
}
