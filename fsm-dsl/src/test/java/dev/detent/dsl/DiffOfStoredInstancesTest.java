package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Workflow;
import dev.detent.testing.WorkflowDiff;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A diff says that instances are kept only if all that they have stored restores whole. */
class DiffOfStoredInstancesTest {
    private static final String OLD = """
            data: {amount: {type: int, default: 0}}
            events: {pay: , ship: {carrier: string}}
            states: {New: {defer: ship}, Paid: {task: {run: work, result: {receipt: string}}}, Shipped: {final: true}}
            transitions:
              - {from: New, on: pay, to: Paid}
              - {from: Paid, on: ship, to: Shipped}
            """;

    private static Workflow<String, String, Void> compile(String yaml) {
        return Yamls.draft(yaml).task("work", attempt -> null).compile();
    }

    private static WorkflowDiff diff(String old, String next) {
        return WorkflowDiff.between(compile(OLD), compile("version: 2\n" + OLD.replace(old, next)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            carrier: string => carrier: string, code: string => event 'ship' will not restore, as its new field 'code'
            carrier: string => carrier: [post] => event 'ship' may not restore, as its field 'carrier' allows fewer
            {carrier: string} => {} => event 'ship' will lose the value of its field 'carrier'
            receipt: string => receipt: string, fee: int => task 'work' will not restore, as its new field 'fee'
            receipt: string => receipt: int => task 'work' may not restore, as its field 'receipt' allows fewer
            , result: {receipt: string} => `` => task 'work' will lose the value of its field 'receipt'
            """)
    void aStoredPayloadThatWouldNotSurviveIsFlagged(String old, String next, String why) {
        WorkflowDiff diff = diff(old, next);

        assertThat(diff.keepsInstances()).isFalse();
        assertThat(diff.toString()).contains(why);
    }

    @Test
    void aNewFieldWithADefaultKeepsThem() {
        assertThat(diff("carrier: string", "carrier: string, code: {type: int, default: 0}")
                        .keepsInstances())
                .isTrue();
        assertThat(diff("data: {", "data: {code: {type: int, default: 0}, "))
                .matches(WorkflowDiff::keepsInstances)
                .matches(WorkflowDiff::isEquivalent);
    }

    @ParameterizedTest
    @CsvSource({"task: work, on: go", "tags: [], after: 30m"})
    void workThatMovesToTheParentIsKeptOnceTheVersionIsRaised(String setting, String trigger) {
        String yaml = "states: {P: {%s states: {A: {%s}}}, Z: {final: true}}\ntransitions: [{from: %s, %s, to: Z}]";
        var before = compile(yaml.formatted("", setting, "A", trigger));
        String moved = yaml.formatted(setting + ",", "", "P", trigger);

        assertThat(WorkflowDiff.between(before, compile("version: 2\n" + moved)))
                .matches(WorkflowDiff::isEquivalent)
                .matches(WorkflowDiff::keepsInstances);
        assertThat(WorkflowDiff.between(before, compile(moved)).toString()).contains("raise 'version' above 1");
        assertThat(WorkflowDiff.between(compile(moved), compile("version: 2\n" + moved.replace("P", "Q"))))
                .matches(WorkflowDiff::keepsInstances);
    }

    @Test
    void aTaskThatMovesToAnotherRegionIsNotContinued() {
        String yaml = """
                states: {P: {parallel: true, states: {A: {%s}, B: {%s}}}, Z: {final: true}}
                transitions: [{from: P, on: go, to: Z}]
                """;

        WorkflowDiff diff = WorkflowDiff.between(
                compile(yaml.formatted("task: work", "")), compile("version: 2\n" + yaml.formatted("", "task: work")));

        assertThat(diff.isEquivalent()).isTrue();
        assertThat(diff.keepsInstances()).isFalse();
        assertThat(diff.toString()).contains("stored in 'A' will not continue the task 'work'");
    }

    @Test
    void theStoredResultOfARenamedTaskMustStillFit() {
        String renamed = "version: 2\n" + OLD.replace("work, result: {", "toil, result: {fee: int, ");

        WorkflowDiff diff = WorkflowDiff.between(
                compile(OLD), Yamls.draft(renamed).task("toil", attempt -> null).compile());

        assertThat(diff.toString()).contains("task 'work' will not restore, as its new field 'fee'");
    }

    @Test
    void aLowerVersionFindsRenamedStatesAndKeepsThePayloadFieldsThatItLacks() {
        String later = "version: 2\n"
                + OLD.replace("Paid", "Settled")
                        .replace("{task", "{was: Paid, task")
                        .replace("carrier: string", "carrier: string, code: int");

        WorkflowDiff diff = WorkflowDiff.between(compile(later), compile(OLD));

        assertThat(diff.stranded()).isEmpty();
        assertThat(diff.toString()).contains("stored instances go back to it").doesNotContain("will lose");
    }

    @Test
    void aRenamedDataFieldIsADifferenceAndLosesItsValue() {
        WorkflowDiff diff = diff("amount", "total");

        assertThat(diff.isEquivalent()).isFalse();
        assertThat(diff.keepsInstances()).isFalse();
        assertThat(diff.unfitFields()).containsExactly("amount");
    }

    @Test
    void statesThatSwapNamesAreEquivalentButMisplaceTheirInstances() {
        String yaml = "states: {%1$s: , %2$s: , Z: {final: true}}\n"
                + "transitions: [{from: %1$s, on: pay, to: %2$s}, {from: %2$s, on: ship, to: Z}]";

        WorkflowDiff diff = WorkflowDiff.between(compile(yaml.formatted("A", "B")), compile(yaml.formatted("B", "A")));

        assertThat(diff.isEquivalent()).isTrue();
        assertThat(diff.keepsInstances()).isFalse();
        assertThat(diff.toString())
                .contains("stored in 'A' and 'B' would restore into a state that behaves differently");
    }
}
