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
    @CsvSource({"task: work, on: go, the task 'work'", "tags: [], after: 30m, the timer 'after 30m'"})
    void workThatMovesToTheParentIsEquivalentButStartsAfresh(String setting, String trigger, String work) {
        String yaml = "states: {P: {%s states: {A: {%s}}}, Z: {final: true}}\ntransitions: [{from: %s, %s, to: Z}]";

        WorkflowDiff diff = WorkflowDiff.between(
                compile(yaml.formatted("", setting, "A", trigger)),
                compile("version: 2\n" + yaml.formatted(setting + ",", "", "P", trigger)));

        assertThat(diff.isEquivalent()).isTrue();
        assertThat(diff.keepsInstances()).isFalse();
        assertThat(diff.toString()).contains("stored in 'A' will lose the progress of " + work);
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
