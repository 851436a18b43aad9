package dev.detent.dsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Minimization;
import dev.detent.Outcome;
import dev.detent.RestoreException;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The findings, sizes and limits of statecharts. */
class StatechartChecksTest {
    private static final String REGIONS = """
            states:
              P:
                parallel: true
                states:
                  L: {states: {A: , B: {final: true}}}
                  R: {states: {C: , D: {final: true}}}
              End: {final: true}
            transitions:
              - {from: A, on: a, to: B}
              - {from: C, on: c, to: D}
              - {from: P, done: true, to: End}
            """;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {from: P, on: x, to: [A, B]} => unsupported => 'A' and 'B' cannot be entered together
            {from: P, on: x, to: [L, A]} => unsupported => not in different regions
            {from: B, on: x, to: A} => leaves-final => 'B'
            {from: A, done: true, to: B} => impossible-guard => 'A' is never done
            {from: P, failed: true, to: End} => impossible-guard => 'P' never fails
            {from: '*', failed: true, to: End} => impossible-guard => no top-level state
            {from: P, done: true, to: P} => ambiguous-transition => 'P' on 'done'
            {from: A, on: x, if: 'active("B")'} => impossible-guard => never true
            {from: A, on: x, if: '!active("P")'} => impossible-guard => never true
            {from: A, on: x, if: 'active("Ende")'} => unknown-state => 'Ende'
            {from: A, on: x, if: active(C)} => type-mismatch => in quotes
            {from: A, after: 5} => type-mismatch => a positive duration
            {from: A, after: 0s} => type-mismatch => a positive duration
            {from: A, after: 99999d} => type-mismatch => a positive duration
            {from: A, after: 5m, on: x} => syntax => one trigger
            {from: A, after: 5m, if: event.x} => unknown-field => event.x
            {from: A, after: 1h}\\n  - {from: A, after: 60m} => ambiguous-transition => 'A' after 1h
            """)
    void oneMistakeInATransitionIsOneFinding(String transition, String code, String message) {
        List<Diagnostic> errors =
                Yamls.draft(REGIONS + "  - " + transition.replace("\\n", "\n")).check();

        assertThat(errors).singleElement().satisfies(found -> {
            assertThat(found.code()).isEqualTo(code);
            assertThat(found.message()).contains(message);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {final: true, states: [A]} => syntax => cannot contain states
            {parallel: true} => syntax => has no regions
            {parallel: true, states: {A: {final: true}}} => syntax => cannot itself be final
            {parallel: true, initial: A, states: [A]} => syntax => cannot have an initial state
            {history: deep, states: [A]} => syntax => cannot contain states
            {history: deep} => syntax => no parent
            {states: {H: {history: deep}}} => syntax => contains only history states
            {states: {A: , H: {history: true}}} => type-mismatch => shallow or deep
            {states: {A: , H: {history: deep, entry: x}}} => syntax => never active
            {states: {A: , H: {history: deep, default: H}}} => syntax => as its default
            {states: {A: , H: {history: deep, initial: A}}} => unknown-key => no key 'initial'
            {states: [A], default: A} => unknown-key => only a history state
            {states: [A, B], initial: P} => unknown-state => not within 'P'
            {states: {L: {states: [A]}, R: {states: [A]}}} => duplicate-key => declared twice
            {defer: later} => unknown-event => 'later'
            {task: {attempts: 2}} => syntax => no 'run'
            {task: work} => unbound-name => the task 'work'
            """)
    void oneMistakeInAStateIsOneFinding(String settings, String code, String message) {
        Diagnostic found = Yamls.only("allow: dead-end\nstates: {P: " + settings + "}");

        assertThat(found.code()).isEqualTo(code);
        assertThat(found.message()).contains(message);
    }

    @Test
    void aLoopIsShownInTheConfigurationWhereItArises() {
        String loop = "  - {from: A, always: true, if: 'active(\"D\")', to: A}";
        Diagnostic found = Yamls.only("allow: cannot-finish\n" + REGIONS + loop);

        assertThat(found.message()).endsWith("{A, D} --(always)--> {A, D}");
        assertThat(found.run().steps()).containsExactly("c");
    }

    @Test
    void aLoopThatNoRunCanStartIsNoError() {
        assertThat(Yamls.compile("""
        states: {P: {states: {A: {entry: {raise: go}}}}, B: {final: true}}
        transitions: [{from: A, on: go, to: B}, {from: A, on: x, raise: x}]
        """).start().state()).isEqualTo("B");
    }

    @Test
    void aTimerThatIsAlwaysOvertakenIsReportedAndNotTheStateBehindIt() {
        assertThat(Yamls.only("""
        states: {A: , B: {final: true}, Z: {final: true}}
        transitions: [{from: A, after: 2m, to: B}, {from: A, after: 1m, to: Z}]
        """).message())
                .isEqualTo("'after 2m' never fires, because 'after 1m' always leaves 'A' first");
    }

    @Test
    void aJoinWithNoWayOutIsADeadEndOfItsParallelState() {
        Diagnostic found = Yamls.only(
                REGIONS.replace("  - {from: P, done: true, to: End}\n", "").replace("  End: {final: true}\n", ""));

        assertThat(found.message()).startsWith("'P' has no way out once it is done");
        assertThat(found.run().steps()).containsExactly("a", "c");
    }

    @Test
    void aRegionThatCannotFinishIsNamedAndItsNeighboursAreNot() {
        Diagnostic found = Yamls.only(REGIONS.replace("A: ,", "A: , Stuck: ,")
                + "  - {from: A, after: 90m, to: Stuck}\n  - {from: Stuck, on: a}");

        assertThat(found.message()).isEqualTo("no final or accepting state can be reached from 'Stuck'");
        assertThat(found.run().steps()).containsExactly("+1h30m");
    }

    @Test
    void ofUnreachableStatesOnlyTheOutermostIsReportedAndAllStillRestore() {
        String yaml = "states: {A: {final: true}, Old: {states: {B: , C: {accepting: true}}}}\n"
                + "transitions: [{from: B, on: go, to: C}]";

        assertThat(Yamls.only(yaml).message()).isEqualTo("no run reaches 'Old'");
        assertThat(Yamls.compile(yaml).resume("B").fire("go").states()).containsExactly("C");
    }

    @Test
    void onlySiblingLeavesAreRedundantAndTheirTimersGoWithThem() {
        String yaml = """
                states: {P: {states: [A, B]}, Q: {states: [C]}, End: {final: true}}
                transitions:
                  - {from: [A, B, C], on: next, to: B}
                  - {from: [A, B, C], on: other, to: C}
                  - {from: [A, B, C], after: 1h, to: End}
                """;
        ManualClock clock = new ManualClock();
        var old = Yamls.draft(yaml).clock(clock).compile().start();
        old.fire("next");
        var merged = Yamls.draft(yaml).clock(clock).minimize().compile();
        var restored = merged.restore(old.snapshot());

        assertThat(merged.minimization().redundant()).containsExactly(List.of("A", "B"));
        assertThat(restored.state()).isEqualTo("A");
        assertThat(restored.isIn("B") && restored.isIn("P") && !restored.isIn("Q"))
                .isTrue();
        clock.advance(Duration.ofHours(1));
        assertThat(restored.advance())
                .singleElement()
                .extracting(Outcome.Applied::trigger)
                .isEqualTo("after 1h");
        assertThat(Yamls.compile(yaml + "  - {from: B, after: 2h}")
                        .minimization()
                        .redundant())
                .isEmpty();
        assertThat(Yamls.compile(yaml + "  - {from: P, on: ask, if: 'active(\"B\") || g()'}")
                        .minimization()
                        .redundant())
                .isEmpty();
    }

    @Test
    void historyThatCanNoLongerMatterTakesNoRows() {
        StringBuilder states = new StringBuilder("states:\n");
        StringBuilder transitions = new StringBuilder("  W30: {final: true}\ntransitions:\n");
        for (int i = 0; i < 30; i++) {
            states.append(
                    "  W#: {states: {A#: , B#: {tags: b}, H#: {history: shallow}}}\n  Paused#:\n".replace("#", "" + i));
            transitions.append("""
                      - {from: A#, on: work, to: B#}
                      - {from: W#, on: pause, to: Paused#}
                      - {from: Paused#, on: resume, to: H#}
                      - {from: W#, on: next, to: W%d}
                    """.formatted(i + 1).replace("#", "" + i));
        }

        assertThat(Yamls.compile(states + transitions.toString()).minimization().table())
                .isEqualTo(30 * 4 + 1);
    }

    @Test
    void minimizingMergesHistoryThatChangesNothing() {
        Minimization sizes = Yamls.compile("""
                minimize: true
                states: {P: {states: {A: {tags: a}, B: , H: {history: deep}}}, Off: }
                transitions:
                  - {from: A, on: go, to: B}
                  - {from: P, on: off, to: Off}
                  - {from: Off, on: back, to: P}
                  - {from: Off, on: peek}
                  - {from: "*", on: peek, to: H}
                """).minimization();

        assertThat(List.of(sizes.deterministic(), sizes.minimal(), sizes.table()))
                .containsExactly(4, 3, 3);
    }

    private static String regions(int count) {
        return IntStream.range(0, count)
                        .mapToObj(i -> "R#: {states: [A#, B#, C#]}".replace("#", "" + i))
                        .collect(joining(", ", "states: {P: {parallel: true, states: {", "}}}\ntransitions:\n"))
                + IntStream.range(0, count)
                        .mapToObj(i -> """
                        - {from: A#, on: e#, to: B#}
                        - {from: B#, on: e#, emit: m, to: C#}
                        - {from: C#, on: e#, to: A#}
                        """.replace("#", "" + i))
                        .collect(joining());
    }

    @Test
    void tenRegionsOfThreeStatesCompile() {
        var workflow = Yamls.compile(regions(10));

        assertThat(workflow.minimization().table()).isEqualTo(59_049);
        assertThat(workflow.start().fire("e9").states()).startsWith("A0").endsWith("A8", "B9");
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 3_000})
    void manyMoreRunWithoutBeingCounted(int count) {
        assertThat(Yamls.findings(regions(count))).isEmpty();
        var workflow = Yamls.compile(regions(count));
        assertThat(workflow.minimization().table()).isEqualTo(Minimization.UNKNOWN);
        assertThat(workflow.start().fire("e1").states()).hasSize(count).startsWith("A0", "B1", "A2");
    }

    @Test
    void statesNestAHundredDeep() {
        IntFunction<String> nested = depth -> "allow: dead-end\nstates: "
                + IntStream.range(1, depth)
                        .mapToObj(i -> "{S" + i + ": {states: ")
                        .collect(joining()) + "[Leaf]" + "}}".repeat(depth - 1);

        assertThat(Yamls.compile(nested.apply(100)).start().state()).isEqualTo("Leaf");
        assertThat(Yamls.only(nested.apply(101)).code()).isEqualTo("too-large");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {A: {parallel: true, states: [B, C]}} => [] => has parallel regions
            [A] => [{from: A, after: 1s}] => has timers
            {A: {defer: x}, B: } => [{from: B, on: x}] => defers events
            {A: {states: [B]}} => [] => can rest only in a state that has no children
            """)
    void resumeNamesWhatIsInItsWay(String states, String transitions, String feature) {
        var workflow = Yamls.compile("states: " + states + "\ntransitions: " + transitions);

        assertThatThrownBy(() -> workflow.resume("A"))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining(feature);
    }

    @Test
    void anInstanceHoldsAThousandEventsAndReleasesThemAll() {
        var instance = Yamls.compile("states: {A: {defer: x}, B: }\n"
                        + "transitions: [{from: A, on: go, to: B}, {from: B, on: x, emit: m}]")
                .start();
        IntStream.range(0, 1_000).forEach(i -> instance.fire("x").orThrow());

        assertThatThrownBy(() -> instance.fire("x").orThrow())
                .hasMessageContaining("already has 1,000 deferred events");
        assertThat(instance.fire("go").orThrow().emitted()).hasSize(1_000);
    }
}
