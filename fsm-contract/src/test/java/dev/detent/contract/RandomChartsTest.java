package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Instance;
import dev.detent.InvalidWorkflowException;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.compile.MinimalDefinition;
import dev.detent.internal.yaml.DefinitionWriter;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random statecharts, against the standard's algorithm and against themselves. */
class RandomChartsTest {
    private static final int CHARTS = Integer.getInteger("detent.charts", 120);
    private static final int STEPS = 40;

    private static boolean loads(RandomChart chart) {
        try {
            chart.draft(chart.yaml()).task("work", attempt -> null).compile();
            return true;
        } catch (InvalidWorkflowException invalid) {
            assertThat(invalid.diagnostics())
                    .as(chart.yaml())
                    .filteredOn(found -> found.severity() == Diagnostic.Severity.ERROR)
                    .allMatch(found -> found.code().equals("eventless-loop"));
            return false;
        }
    }

    @Test
    void theTableAgreesWithTheStandardsAlgorithm() {
        int compiled = 0;
        int merged = 0;
        for (int seed = 0; seed < CHARTS; seed++) {
            RandomChart chart = new RandomChart(seed, false);
            if (loads(chart)) {
                // A later version has rows for what older ones may have stored too.
                var minimal = chart.draft(chart.yaml() + "version: " + (1 + seed % 8 / 7))
                        .minimize()
                        .compile();
                List<List<String>> groups = minimal.minimization().redundant();
                compare(chart, chart.draft(chart.yaml()).compile(), List.of(), seed);
                compare(chart, minimal, groups, seed);
                compare(chart, chart.draft(writtenOut(minimal)).compile(), groups, seed);
                compiled++;
                merged += groups.isEmpty() ? 0 : 1;
            }
        }
        assertThat(compiled).isGreaterThan(CHARTS / 2);
        assertThat(merged).isGreaterThan(CHARTS / 50);
    }

    /** What {@code fsm minimize} writes. */
    static String writtenOut(Workflow<?, ?, ?> minimal) {
        return DefinitionWriter.write(MinimalDefinition.of(((CompiledWorkflow<?, ?, ?>) minimal).compilation(), false));
    }

    private static void compare(
            RandomChart chart, Workflow<String, String, Journal> workflow, List<List<String>> merged, int seed) {
        String name = "seed " + seed + "\n" + chart.yaml();
        Random random = new Random(seed);
        Journal expected = new Journal();
        Journal actual = new Journal();
        Set<String> failing = new HashSet<>();
        StandardInterpreter standard = new StandardInterpreter(chart, expected, guard -> !failing.contains(guard));
        if (standard.start().equals("failed")) {
            assertThatThrownBy(() -> workflow.start(actual)).as(name).isInstanceOf(StepFailedException.class);
            return;
        }
        Instance<String, String, Journal> instance = workflow.start(actual);
        for (int step = 0; step < STEPS; step++) {
            assertThat(actions(actual)).as(name).isEqualTo(expected.take());
            assertThat(instance.states())
                    .as(name)
                    .isEqualTo(standard.leaves().stream()
                            .map(leaf -> survivor(leaf, merged))
                            .toList());
            failing.clear();
            Stream.of("g", "h").filter(guard -> random.nextBoolean()).forEach(failing::add);
            Stream.of("g", "h").forEach(guard -> actual.set(guard, !failing.contains(guard)));
            String event = RandomChart.EVENTS.get(random.nextInt(RandomChart.EVENTS.size()));

            String outcome = standard.send(event);
            assertThat(outcome(() -> instance.fire(event).isApplied() ? "applied" : "refused"))
                    .as(name)
                    .isEqualTo(outcome);
            // An endless step takes a thousand transitions to show, so one is nearly the last.
            step = outcome.equals("failed") ? Math.max(step, STEPS - 2) : step;
        }
    }

    private static List<String> actions(Journal journal) {
        return journal.take().stream().filter(line -> !line.endsWith("?")).toList();
    }

    private static String survivor(String state, List<List<String>> merged) {
        return merged.stream()
                .filter(group -> group.contains(state))
                .map(group -> group.get(0))
                .findFirst()
                .orElse(state);
    }

    private static String outcome(Supplier<String> step) {
        try {
            return step.get();
        } catch (StepFailedException endless) {
            return "failed";
        }
    }

    @Test
    void savingAndRestoringBetweenAnyTwoInputsChangesNothing() {
        Set<String> kept = new TreeSet<>();
        for (int seed = 0; seed < CHARTS / 2; seed++) {
            RandomChart chart = new RandomChart(seed, true);
            if (loads(chart)) {
                List<String> unbroken = play(chart, seed, false, false);
                assertThat(play(chart, seed, true, false))
                        .as("seed %d%n%s", seed, chart.yaml())
                        .isEqualTo(unbroken);
                assertThat(withoutNames(play(chart, seed, true, true)))
                        .as("seed %d%n%s", seed, chart.yaml())
                        .isEqualTo(withoutNames(unbroken));
                Stream.of("history", "timers", "tasks", "deferred", "payload")
                        .filter(key -> unbroken.toString().contains('"' + key + '"'))
                        .forEach(kept::add);
            }
        }
        assertThat(kept).containsExactly("deferred", "history", "payload", "tasks", "timers");
    }

    /** Merging changes the names of states, and with those the snapshots and keys. */
    private static List<String> withoutNames(List<String> trace) {
        return trace.stream()
                .filter(line -> !line.startsWith("{") && !line.startsWith("key"))
                .toList();
    }

    private static List<String> play(RandomChart chart, int seed, boolean restoring, boolean minimized) {
        Random random = new Random(seed);
        ManualClock clock = new ManualClock();
        Journal journal = new Journal();
        int[] attempts = {0};
        var draft = chart.draft(chart.yaml())
                .clock(clock)
                .identifyBy(context -> "one")
                .task("work", attempt -> {
                    journal.note("key " + attempt.key());
                    journal.note("attempt " + attempt.number());
                    // Few first attempts succeed, or a task whose ending enters its state again would never stop.
                    if (attempts[0]++ != 1 && attempt.number() == 1) {
                        throw new IllegalStateException();
                    }
                    return Map.of("n", attempts[0]);
                });
        var workflow = (minimized ? draft.minimize() : draft).compile();
        List<Instance<String, String, Journal>> instance = new ArrayList<>();
        outcome(() -> String.valueOf(instance.add(workflow.start(journal))));
        for (int step = 0; step < STEPS && !instance.isEmpty(); step++) {
            Stream.of("g", "h").forEach(guard -> journal.set(guard, random.nextBoolean()));
            clock.advance(Duration.ofSeconds(random.nextInt(3)));
            Instance<String, String, Journal> now = instance.get(0);
            int input = random.nextInt(4);
            attempts[0] = random.nextInt(2);
            journal.note(outcome(() -> input == 3
                    ? "steps: " + now.advance().size()
                    : now.fire(RandomChart.EVENTS.get(input), input == 0 ? Map.of("n", random.nextInt(9)) : null)
                            .getClass()
                            .getSimpleName()));
            journal.note("data " + now.data() + ", next " + now.nextDeadline());
            journal.note(now.snapshot());
            instance.set(0, restoring ? workflow.restore(now.snapshot(), journal) : now);
        }
        return journal.take();
    }
}
