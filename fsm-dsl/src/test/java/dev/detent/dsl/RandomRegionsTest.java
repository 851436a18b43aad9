package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Limit;
import dev.detent.RuleVerdict;
import dev.detent.internal.assembly.UnlinkedWorkflow;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.format.Formats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Checking a chart group by group never contradicts checking its whole product, and says what it leaves open. */
class RandomRegionsTest {
    private static final int CHARTS = Integer.getInteger("detent.charts", 40);
    private static final int REGIONS = 5;

    /** Too few configurations for most products of the regions, and enough for a group. */
    private static final int MAX_CONFIGURATIONS = 150;

    private static final Set<String> STUCK = Set.of("dead-end", "cannot-finish");

    private static String any(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Returns transitions in which {@code #} stands for the region, and {@code @} for any region. */
    private static List<String> transitionsOfARegion(Random random) {
        List<String> lines = new ArrayList<>(List.of(
                "from: A#, on: a#, to: B#" + any(random, "", ", set: {f#: 'true'}"),
                "from: B#, on: b#, to: C#",
                "from: C#, on: c#, to: F#"));
        if (random.nextInt(4) == 0) {
            int line = random.nextInt(lines.size());
            lines.set(
                    line,
                    lines.get(line)
                            + any(
                                    random,
                                    ", if: f#",
                                    ", if: '!f#'",
                                    ", if: mode",
                                    ", if: '!mode'",
                                    ", if: f@",
                                    ", raise: b@",
                                    ", emit: m"));
        }
        if (random.nextInt(2) == 0) {
            lines.add(any(random, "from: A#", "from: B#", "from: C#")
                    + any(random, ", on: x#", ", on: x#", ", on: x@", ", after: 1d", ", always: true, if: mode")
                    + any(random, ", to: C#", ", to: F#", ", to: Out", ", to: End"));
        }
        if (random.nextInt(15) == 0) {
            lines.remove(1 + random.nextInt(2));
        }
        return lines;
    }

    private static String chart(Random random) {
        StringBuilder regions = new StringBuilder();
        StringBuilder data = new StringBuilder("mode: {type: bool, default: false}");
        StringBuilder transitions = new StringBuilder();
        for (int region = 0; region < REGIONS; region++) {
            String own = "" + region;
            String other = "" + random.nextInt(REGIONS);
            regions.append("R#: {states: {A#: , B#: , C#: , F#: {final: true}}},".replace("#", own));
            data.append(", f#: {type: bool, default: false}".replace("#", own));
            List<String> lines = transitionsOfARegion(random);
            lines.forEach(line -> transitions
                    .append("- {")
                    .append(line.replace("#", own).replace("@", other))
                    .append("}\n"));
        }
        String one = "" + random.nextInt(REGIONS);
        String two = "" + random.nextInt(REGIONS);
        return """
                data: {%s}
                states: {Start: , P: {parallel: true, states: {%s}}, Out: , End: {final: true}}
                transitions:
                - {from: Start, on: go, to: P}
                - {from: P, done: true, to: End}
                - {from: Out, on: next, to: %s}
                %s%s
                rules:
                  one: {%s}
                  two: {%s}
                """.formatted(
                        data,
                        regions,
                        any(random, "End", "P"),
                        transitions,
                        any(random, "", "- {from: P, on: flip, set: {mode: 'true'}}", "- {from: P, on: stop, to: Out}"),
                        any(
                                        random,
                                        "never: a# .* a%",
                                        "never: a# @End",
                                        "never: '@F# @End'",
                                        "never: go . @End",
                                        "must: .* a# .*",
                                        "forbid: {from: A#, to: End}",
                                        "never: '@Out .* @B#'")
                                .replace("#", one)
                                .replace("%", two),
                        any(
                                        random,
                                        "from: P, eventually: [End]",
                                        "from: B#, eventually: [F#, Out]",
                                        "from: P, eventually: [Out, End], within: 2d",
                                        "given: '!f#', in: A#, invariant: '!f#'",
                                        "given: '!f#', in: End, invariant: f#")
                                .replace("#", two));
    }

    private static UnlinkedWorkflow check(String yaml, Limits limits) {
        return UnlinkedWorkflow.load(
                Formats.readerInPlaceOf(Path.of("chart.yaml"), yaml), limits, Set.of(UnlinkedWorkflow.Pass.PROVE));
    }

    /** Returns the kinds of finding, where the two ways to be stuck are one. */
    private static Set<String> kinds(UnlinkedWorkflow workflow) {
        return workflow.diagnostics().stream()
                .map(Diagnostic::code)
                .map(code -> STUCK.contains(code) ? "stuck" : code)
                .filter(code -> !Set.of("rule-unproven", "redundant-states", "vacuous-rule")
                        .contains(code))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Test
    void groupsAgreeWithTheProduct() {
        Map<String, Integer> seen = new TreeMap<>();
        for (int seed = 0; seed < CHARTS; seed++) {
            String yaml = chart(new Random(new Random(seed).nextLong()));
            UnlinkedWorkflow exact = check(yaml, Limits.DEFAULT);
            if (exact.verdicts().isEmpty()) {
                continue;
            }
            UnlinkedWorkflow grouped = check(yaml, Limits.DEFAULT.with(Limit.STATES, MAX_CONFIGURATIONS));
            grouped.verdicts().forEach((rule, verdict) -> {
                seen.merge(verdict.toString(), 1, Integer::sum);
                if (verdict != RuleVerdict.UNPROVEN) {
                    assertThat(exact.verdicts().get(rule))
                            .as("%s in%n%s", rule, yaml)
                            .isIn(verdict, RuleVerdict.UNPROVEN);
                }
            });
            Set<String> found = kinds(grouped);
            boolean isIncomplete = found.remove("check-incomplete");
            // A search for stuck instances is left out where a step never ends.
            if (Collections.disjoint(kinds(exact), Set.of("check-incomplete", "eventless-loop"))
                    && !exact.verdicts().containsValue(RuleVerdict.UNPROVEN)) {
                assertThat(kinds(exact)).as(yaml).containsAll(found);
            }
            if (!isIncomplete) {
                assertThat(found.contains("stuck") || !kinds(exact).contains("stuck"))
                        .as(yaml)
                        .isTrue();
            }
            seen.merge(found.contains("stuck") ? "stuck" : isIncomplete ? "incomplete" : "complete", 1, Integer::sum);
        }

        assertThat(seen).containsKeys("PROVEN", "VIOLATED", "stuck", "complete");
    }
}
