package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Minimization;
import dev.detent.Workflow;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MinimizationTest {
    /** Two states that are alike, but for what a test puts in. */
    private static final String TWINS = """
            states: {New: , L: %s, R: , Done: {final: true}}
            transitions:
              - {from: New, on: left, to: L}
              - {from: New, on: right, to: R}
              - {from: R, on: go, if: g(), do: x, to: Done}
              - {from: L, on: go, %s}
            """;

    private static final String ALIKE = TWINS.formatted("", "if: g(), do: x, to: Done");

    @Test
    void redundantStatesAreReportedAndKept() {
        var workflow = Yamls.compile(ALIKE);

        assertThat(Yamls.findings(ALIKE)).containsExactly("redundant-states 1:17");
        assertThat(sizes(workflow)).containsExactly(4, 4, 3, 4);
        assertThat(workflow.minimization().redundant()).containsExactly(List.of("L", "R"));
        assertThat(workflow.start().fire("right").states()).containsExactly("R");
    }

    @Test
    void whenAskedTheFirstNameSurvivesAndTheOtherStillWorks() {
        String stored = Yamls.compile(ALIKE).resume("R").snapshot();
        var workflow = Yamls.draft(ALIKE).minimize().compile();

        assertThat(sizes(workflow)).containsExactly(4, 4, 3, 3);
        assertThat(workflow.minimization().redundant()).containsExactly(List.of("L", "R"));
        assertThat(workflow.start().fire("right").states()).containsExactly("L");
        assertThat(workflow.resume("R").state()).isEqualTo("L");
        assertThat(workflow.restore(stored).state()).isEqualTo("L");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                | if: h(), do: x, to: Done
            {}                | do: x, to: Done
            {}                | if: g(), reason: no, do: x, to: Done
            {}                | if: g(), do: y, to: Done
            {}                | if: g(), do: [x, x], to: Done
            {}                | if: g(), do: x, emit: m, to: Done
            {}                | if: g(), do: x, raise: go, to: Done
            {}                | if: g(), do: x, to: New
            {tags: t}         | if: g(), do: x, to: Done
            {accepting: true} | if: g(), do: x, to: Done
            {entry: x}        | if: g(), do: x, to: Done
            {exit: x}         | if: g(), do: x, to: Done
            """)
    void anyDifferenceKeepsStatesApart(String settings, String transition) {
        assertThat(Yamls.compile(TWINS.formatted(settings, transition))
                        .minimization()
                        .redundant())
                .isEmpty();
    }

    @Test
    void soDoesTheOrderOfGuards() {
        assertThat(Yamls.compile("""
                states: [L, R]
                transitions:
                  - {from: L, on: go, if: g(), do: x}
                  - {from: [L, R], on: go, if: h(), do: y}
                  - {from: R, on: go, if: g(), do: x}
                """).minimization().redundant()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{final: true}", "{accepting: true}", "{}"})
    void endsNeverMergeNorDoStatesThatLeadToDifferentOnes(String settings) {
        var workflow = Yamls.compile("""
                minimize: true
                states: {New: , L: , R: , Delivered: %s, Canceled: %s}
                transitions:
                  - {from: New, on: left, to: L}
                  - {from: New, on: right, to: R}
                  - {from: L, on: go, to: Delivered}
                  - {from: R, on: go, to: Canceled}
                """.formatted(settings, settings));

        assertThat(sizes(workflow)).containsExactly(5, 5, 5, 5);
    }

    @Test
    void onlyConfigurationsAtRestAreCounted() {
        var workflow = Yamls.compile("""
                states: {New: , Choice: , Lost: , Done: {final: true}}
                transitions:
                  - {from: New, on: go, to: Choice}
                  - {from: Choice, always: true, to: Done}
                  - {from: Lost, on: back, to: New}
                """);

        assertThat(sizes(workflow)).containsExactly(4, 2, 2, 3);
    }

    static List<Integer> sizes(Workflow<?, ?, ?> workflow) {
        Minimization sizes = workflow.minimization();
        return List.of(sizes.declared(), sizes.deterministic(), sizes.minimal(), sizes.table());
    }
}
