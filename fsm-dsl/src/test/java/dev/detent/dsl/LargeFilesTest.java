package dev.detent.dsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Limit;
import dev.detent.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files within the limit on size that would each take minutes, or all the heap, if something were not bounded. */
class LargeFilesTest {
    private static final int ALMOST_ALL = Limit.FILE_SIZE.defaultValue() - 1_000;
    private static final String ONE_STATE = "data: {b: bool}\nstates: {A: {accepting: true}}\n";

    @TempDir
    Path folder;

    private static String times(int count, IntFunction<String> piece) {
        return IntStream.range(0, count).mapToObj(piece).collect(joining());
    }

    private static String full(String piece) {
        return piece.repeat(ALMOST_ALL / piece.length());
    }

    private static void assertTooLarge(WorkflowDraft<?, ?, ?> draft, String cause, String limit) {
        assertThat(draft.check()).singleElement().satisfies(found -> {
            assertThat(found.code()).isEqualTo("too-large");
            assertThat(found.message()).contains(cause);
            assertThat(found.help()).contains(limit);
        });
    }

    @Test
    void oneByteOverTheDefaultIsRefused() {
        assertTooLarge(Yamls.draft("#".repeat(Limit.FILE_SIZE.defaultValue() + 1)), "16,777,216 bytes", "file-size");
    }

    @ParameterizedTest
    @ValueSource(strings = {"description: _", "description: \"_\"", "description: |\n  _", "#_"})
    void oneWordMayFillTheFile(String line) {
        assertThat(Yamls.findings(ONE_STATE + line.replace("_", full("x")))).isEmpty();
    }

    @Test
    void tinyScalarsAreCounted() {
        assertTooLarge(Yamls.draft("states: [" + full("a,") + "]"), "2,097,152 parts", "file-size");
    }

    @Test
    void aliasesCountWithAllTheirPartsUpToALimitThatCanBeRaised() {
        String yaml = "states:\n  A: &a {accepting: true, allow: [unreachable-state, redundant-states], tags: ["
                + "a,".repeat(1_500) + "]}\n" + times(1_500, i -> "  S" + i + ": *a\n");

        assertTooLarge(Yamls.draft(yaml), "parts", "file-size");
        assertThat(Yamls.draft(yaml).limit(Limit.FILE_SIZE, 20_000_000).check()).isEmpty();
    }

    @Test
    void aTransitionCountsWithItsMissingKeys() {
        List<Diagnostic> found = Yamls.draft(ONE_STATE + "transitions: [&t {}" + ",*t".repeat(1_500_000) + "]")
                .check();

        assertThat(found).extracting(Diagnostic::code).contains("too-large");
    }

    @Test
    void theTokensOfExpressionsAreCounted() {
        assertTooLarge(
                Yamls.draft(ONE_STATE + "transitions: {from: A, on: e, if: " + full("b||") + "b}"),
                "parts",
                "file-size");
    }

    @Test
    void soAreTheElementsAndNamesOfScxml() {
        Charts charts = new Charts(folder);

        assertTooLarge(charts.draft(full("<state/>")), "parts", "file-size");
        assertTooLarge(charts.draft("<state><transition event='" + full("a ") + "'/></state>"), "parts", "file-size");
    }

    @Test
    void eachMistakeInALongFoldedGuardHasItsPlace() {
        String yaml =
                ONE_STATE + "transitions:\n- from: A\n  on: e\n  if: b\n" + times(50_000, i -> "    || f" + i + "\n");

        assertThat(Yamls.findings(yaml))
                .hasSize(101)
                .startsWith("unknown-field 7:8")
                .endsWith("unknown-field 107:8");
    }

    @Test
    void findingsAfterMillionsOfLinesShowTheirs() {
        List<Diagnostic> found = Yamls.draft("\n".repeat(8_000_000) + ONE_STATE + times(100, i -> "k" + i + ": 1\n"))
                .check();

        assertThat(found)
                .hasSize(100)
                .allSatisfy(one -> assertThat(one.toString()).contains(one.line() + " | k"));
    }

    @Test
    void noLimitLetsYamlOverflowTheStack() {
        IntFunction<WorkflowDraft<String, String, Void>> nested = depth -> Yamls.draft("allow: dead-end\nstates: "
                        + times(depth - 1, i -> "{S" + i + ": {states: ") + "[Leaf]" + "}}".repeat(depth - 1))
                .limit(Limit.NESTING, Integer.MAX_VALUE);

        assertThat(nested.apply(500).compile().start().state()).isEqualTo("Leaf");
        assertTooLarge(nested.apply(20_000), "500 deep", "no setting");
    }

    @Test
    void patternsNestNoDeeperThanTheLimit() {
        assertTooLarge(Yamls.draft("pattern: " + "(".repeat(1_000_000)), "100 deep", "nesting");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a{2000000000}", "a{99999999999999999999}", "((a{1000}){1000}){1000}"})
    void aHugeCountIsRefusedBeforeItIsExpanded(String pattern) {
        assertTooLarge(Yamls.draft("pattern: " + pattern), "200,000 states", "states");
    }

    @Test
    void rulesShareTheLimits() {
        String rules = ONE_STATE + "transitions: {from: A, on: [a, b]}\nrules:\n";

        assertTooLarge(
                Yamls.draft(rules + times(2_000, i -> "  r" + i + ": {never: 'a .{14}'}\n")), "set of rules", "states");
        assertTooLarge(
                Yamls.draft(rules + times(2_000, i -> "  r" + i + ": {never: 'a .{40}'}\n")), "the pattern", "states");
    }

    @Test
    void subsetsWithManyEventsCountByTheirEdges() {
        String yaml = "nondeterministic: true\nallow: dead-end\nstates: [" + times(17, i -> i + ",") + "]\n"
                + "transitions:\n- {from: 0, on: [a, b, " + times(40, i -> "e" + i + ",") + "]}\n"
                + "- {from: 0, on: a, to: 1}\n"
                + times(15, i -> "- {from: " + (i + 1) + ", on: [a, b], to: " + (i + 2) + "}\n");

        assertTooLarge(Yamls.draft(yaml), "determinizing", "work");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{P: {tags: [_], states: {#}}}", "{P: {parallel: true, states: {'_': , R: {states: {#}}}}}"})
    void whatEveryConfigurationRepeatsIsCounted(String states) {
        String yaml = "allow: [dead-end, unreachable-state]\nstates: "
                + states.replace("'_'", "? '" + "long".repeat(50_000) + "' ")
                        .replace("_", times(10_000, i -> "t" + i + ","))
                        .replace("#", times(1_000, i -> "S" + i + ","));

        assertTooLarge(Yamls.draft(yaml).limit(Limit.WORK, 1_000_000), "each configuration", "work");
    }

    @ParameterizedTest
    @ValueSource(ints = {19, 30})
    void guardedRegionsOnOneEventRunWithoutTheirCombinations(int regions) {
        String yaml = "data: {n: int}\nstates: {P: {parallel: true, states: [" + times(regions, i -> i + ",")
                + "]}}\ntransitions:\n"
                + times(regions, i -> "- {from: #, on: e, if: n * n > #, emit: m#}\n".replace("#", "" + i));
        Outcome<String, String> outcome = Yamls.draft(yaml)
                .limit(Limit.WORK, 1_000_000)
                .compile()
                .startWith(Map.of("n", 2))
                .fire("e");
        assertThat(((Outcome.Applied<?, ?>) outcome).emitted()).containsExactly("m0", "m1", "m2", "m3");
    }

    @Test
    void transitionsCountAgainWhereEachHasItsOwnEffects() {
        String yaml = "states:\n" + times(900, i -> "  #: {entry: {emit: n#}, exit: {emit: x#}}\n".replace("#", "" + i))
                + "transitions:\n" + times(900, i -> "- {from: '*', on: e#, to: #}\n".replace("#", "" + i));

        assertTooLarge(Yamls.draft(yaml), "flattening", "work");
    }

    @Test
    void thousandsOfTimersOnOneStateAreRefused() {
        String timers = times(10_000, i -> "- {from: A, after: " + (i + 1) + "s}\n");

        assertTooLarge(Yamls.draft(ONE_STATE + "transitions:\n" + timers), "flattening", "work");
    }

    @Test
    void aGuardMayReadEachOfManyFields() {
        String yaml = "states: A\ndata: {" + times(30_000, i -> "f" + i + ": bool,") + "}\n"
                + "transitions: {from: A, on: e, if: " + times(30_000, i -> "f" + i + " || ") + "f30000}";

        assertThat(Yamls.only(yaml).message()).isEqualTo("unknown field 'f30000'");
    }

    @Test
    void aGuardCountsAgainForEachPayload() {
        String yaml = ONE_STATE + "events: {" + times(100, i -> "e" + i + ": {f" + i + ": int},") + "}\n"
                + "transitions: {from: A, on: [" + times(100, i -> "e" + i + ",") + "], if: " + "b||".repeat(100)
                + "b}";

        assertThat(Yamls.findings(yaml)).isEmpty();
        assertTooLarge(Yamls.draft(yaml).limit(Limit.WORK, 50_000), "payloads", "work");
    }

    @Test
    void andForEachWayInWhichActiveIsAnswered() {
        String yaml = "allow: redundant-states\ndata: {b: bool}\nstates: {P: {parallel: true, states: {"
                + times(6, i -> "R#: {states: [A#, B#]},".replace("#", "" + i)) + "}}}\ntransitions:\n"
                + times(6, i -> "- {from: A#, on: e#, to: B#}\n".replace("#", "" + i))
                + "- {from: P, on: z, if: " + times(6, i -> "active('A" + i + "') == b || ") + "b||".repeat(500)
                + "!b}";

        assertThat(Yamls.findings(yaml)).isEmpty();
        assertThat(Yamls.draft(yaml).limit(Limit.WORK, 50_000).check())
                .extracting(Diagnostic::code)
                .containsExactly("check-incomplete");
    }
}
