package dev.detent.dsl;

import static dev.detent.dsl.MinimizationTest.sizes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.RestoreException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NondeterminismTest {
    /** Thompson's automaton for (a|b)* a b b. */
    private static final String ABB = """
            nondeterministic: true
            states: {0: , 1: , 2: , 3: , 4: , 5: , 6: , 7: , 8: , 9: , 10: {accepting: true}}
            transitions:
              - {from: [0, 6], epsilon: true, to: 1}
              - {from: [0, 6], epsilon: true, to: 7}
              - {from: 1, epsilon: true, to: 2}
              - {from: 1, epsilon: true, to: 4}
              - {from: [3, 5], epsilon: true, to: 6}
              - {from: 2, on: a, to: 3}
              - {from: 4, on: b, to: 5}
              - {from: 7, on: a, to: 8}
              - {from: 8, on: b, to: 9}
              - {from: 9, on: b, to: 10}
            """;

    private static final String FORK = """
            nondeterministic: true
            states: {S: , L: , R: , Done: {final: true}}
            transitions:
              - {from: S, on: go, to: L}
              - {from: S, on: go, to: R}
            """;

    @Test
    void theActiveStatesAreTheMembersOfTheSubset() {
        var workflow = Yamls.compile(ABB);
        var run = workflow.start();

        assertThat(sizes(workflow)).containsExactly(11, 5, 4, 5);
        assertThat(run.states()).containsExactly("0", "1", "2", "4", "7");
        assertThat(run.fire("b").states()).containsExactly("1", "2", "4", "5", "6", "7");
        Stream.of("a", "b").forEach(run::fire);
        assertThat(run.isAccepting()).isFalse();
        run.fire("b");
        assertThat(run.isAccepting()).isTrue();
        assertThat(run.isDone()).isFalse();
    }

    @Test
    void subsetsMergeWhenAskedAndTheirSnapshotsStillRestore() {
        var before = Yamls.compile(ABB).start();
        before.fire("b");
        var merged = Yamls.draft(ABB).minimize().compile();

        assertThat(sizes(merged)).containsExactly(11, 5, 4, 4);
        assertThat(merged.restore(before.snapshot()).states())
                .isEqualTo(merged.start().states());
    }

    @Test
    void anEntryThatNeverRunsKeepsNoSubsetsApart() {
        var workflow =
                Yamls.compile("nondeterministic: true\nstates: {A: , B: {entry: x}}\ntransitions: {from: '*', on: c}");

        assertThat(workflow.minimization().redundant()).containsExactly(List.of("A", "B"));
    }

    @Test
    void resumePointsToRestore() {
        assertThatThrownBy(() -> Yamls.compile(ABB).resume("0"))
                .isInstanceOf(RestoreException.class)
                .hasMessageContainingAll("nondeterministic", "restore()");
    }

    @Test
    void aRunIsDoneOnlyWhenAllItsBranchesAre() {
        var run = Yamls.compile(FORK + """
                  - {from: L, on: step, to: Done}
                  - {from: R, on: step}
                  - {from: R, on: stop, to: Done}
                """).start();

        Stream.of("go", "step").forEach(run::fire);
        assertThat(run.states()).containsExactly("R", "Done");
        assertThat(List.of(run.isAccepting(), run.isDone())).containsExactly(true, false);
        run.fire("stop");
        assertThat(run.isDone()).isTrue();
    }

    @Test
    void aBranchWaitsWhileAnotherTakesItsAlways() {
        var run = Yamls.compile(FORK + """
                  - {from: L, always: true, to: Done}
                  - {from: R, on: stop, to: Done}
                """).start();

        assertThat(run.fire("go").states()).containsExactly("R", "Done");
    }

    @Test
    void effectsThatBranchesShareRunOnce() {
        var run = Yamls.compile(FORK + "  - {from: [L, R], on: stop, if: g(), emit: m, to: Done}")
                .start();
        run.fire("go");

        assertThat(run.fire("stop").orThrow().emitted()).containsExactly("m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"if: g()", "do: x", "emit: m"})
    void branchesThatMeetMustAgree(String extra) {
        assertThat(Yamls.findings(
                        FORK + "  - {from: L, on: stop, to: Done}\n  - {from: R, on: stop, " + extra + ", to: Done}"))
                .containsExactly("unsupported 7:5");
    }

    @Test
    void anEpsilonTransitionRunsNothing() {
        String head = "nondeterministic: true\nstates: {A: , B: {final: true%s}}\n"
                + "transitions: {from: A, epsilon: true, to: B%s}";

        assertThat(Yamls.only(head.formatted("", ", do: x")).code()).isEqualTo("unsupported");
        assertThat(Yamls.only(head.formatted(", entry: x", "")).code()).isEqualTo("unsupported");
    }
}
