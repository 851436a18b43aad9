package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.detent.Instance;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A sync instance that waits only for fixed timers keeps just its entry times, and takes a short cut. An instance that
 * has just been restored takes none, so the two must agree after every step.
 */
class CompactTimersTest {
    private static final List<String> EVENTS = List.of("a", "b", "c");

    private static final String STATES = """
            data: {n: {type: int, default: 0}}
            states:
              Plain:
              Other:
              Outer:
                states:
                  First:
                  Inner: {states: {Deep: , Deeper: {defer: c}}}
              Both:
                parallel: true
                states:
                  Left: {states: {L1: , L2: {states: {L3: , L4: }}}}
                  Right: {states: {R1: , R2: {task: work}}}
            transitions:
            """;

    private static final List<String> NAMES = List.of(
            "Plain", "Other", "Outer", "First", "Inner", "Deep", "Deeper", "Both", "L1", "L2", "L3", "L4", "R1", "R2");
    private static final List<String> EFFECTS =
            List.of("", "", "", "do: act, ", "set: {n: n + 1}, ", "emit: {seen: {at: now}}, ", "do: mayFail, ");

    private final ManualClock clock = new ManualClock();

    private static <T> T oneOf(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }

    private static String randomWorkflow(Random random) {
        StringBuilder yaml = new StringBuilder(STATES);
        for (String source : NAMES) {
            List<String> triggers =
                    new ArrayList<>(EVENTS.stream().map(event -> "on: " + event).toList());
            triggers.addAll(
                    List.of("after: " + (1 + random.nextInt(9)) + "m", "after: " + (10 + random.nextInt(9)) + "m"));
            triggers.add(random.nextInt(10) == 0 ? "every: 7m" : "on: d");
            for (String trigger : triggers) {
                if (random.nextInt(5) < 2) {
                    boolean stays = trigger.startsWith("every") || random.nextInt(5) == 0;
                    yaml.append("  - {from: %s, %s, %s%s}\n"
                            .formatted(
                                    source,
                                    trigger,
                                    oneOf(EFFECTS, random),
                                    stays ? "description: stays" : "to: " + oneOf(NAMES, random)));
                }
            }
        }
        return yaml.toString();
    }

    private static String outcomeOf(Instance<String, String, Void> instance, String event) {
        try {
            return instance.fire(event).toMap().toString();
        } catch (StepFailedException failure) {
            return failure.getMessage();
        }
    }

    @Test
    void agreesWithAnInstanceThatIsRestoredBeforeEachStep() {
        int loaded = 0;
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            var draft = Workflows.parse(randomWorkflow(random))
                    .clock(clock)
                    .limit(Limit.WORK, 2_000_000)
                    .task("work", attempt -> null)
                    .action("act", call -> {})
                    .action("mayFail", call -> {
                        if (clock.millis() / 1_000 % 3 == 0) {
                            throw new IOException("down");
                        }
                    });
            try {
                compare(draft.compile(), random, seed);
                loaded++;
            } catch (InvalidWorkflowException ambiguous) {
                assertThat(ambiguous.diagnostics()).isNotEmpty();
            }
        }
        assertThat(loaded).isGreaterThan(60);
    }

    private void compare(Workflow<String, String, Void> workflow, Random random, int seed) {
        Instance<String, String, Void> running = workflow.start();
        for (int step = 0; step < 150; step++) {
            Instance<String, String, Void> restored = workflow.restore(running.snapshot());
            clock.advance(Duration.ofSeconds(random.nextInt(4) == 0 ? 60L * random.nextInt(8) : random.nextInt(40)));
            String event = oneOf(EVENTS, random);

            assertThat(outcomeOf(running, event))
                    .as("seed %d, step %d", seed, step)
                    .isEqualTo(outcomeOf(restored, event));
            assertThat(withoutKeys(running)).as("seed %d, step %d", seed, step).isEqualTo(withoutKeys(restored));
            assertThat(running.nextDeadline()).isEqualTo(restored.nextDeadline());
        }
    }

    /** The key of a task of an instance without an id is random. */
    private static String withoutKeys(Instance<?, ?, ?> instance) {
        return instance.snapshot().replaceAll("\\p{XDigit}{8}-[-\\p{XDigit}]{27}", "key");
    }

    @Test
    void startsATimerBeforeTheSlowEntryActionOfAStateWithin() {
        var due = clock.instant().plusSeconds(10);
        var instance = startWithSlowAction("""
                states: {Idle: , Outer: {states: {In: {entry: slow}}}, Late: }
                transitions:
                  - {from: Idle, on: go, to: Outer}
                  - {from: Outer, after: 10s, to: Late}
                """);

        instance.fire("go");

        assertThat(instance.nextDeadline()).contains(due);
    }

    @Test
    void takesATimerThatComesDueDuringTheStepIfAnotherStateHasARepeatingTimer() {
        var instance = startWithSlowAction("""
                states: {Open: , Late: , Ticking: }
                transitions:
                  - {from: Open, on: go, do: slow}
                  - {from: Open, after: 10s, to: Late}
                  - {from: Late, on: go, to: Ticking}
                  - {from: Ticking, every: 1h, do: slow}
                """);

        instance.fire("go");

        assertThat(instance.state()).isEqualTo("Late");
    }

    private Instance<String, String, Void> startWithSlowAction(String yaml) {
        return Workflows.parse(yaml)
                .clock(clock)
                .action("slow", call -> clock.advance(Duration.ofSeconds(11)))
                .compile()
                .start();
    }

    @Test
    void allocatesNothingForAStepThatStartsOrStopsATimer() {
        var instance = Workflows.parse("""
                        states: {Open: {states: {New: , Paid: }}, Expired: {final: true}}
                        transitions:
                          - {from: New, on: next, to: Paid}
                          - {from: Paid, on: next, to: New}
                          - {from: Paid, after: 1d, to: Expired}
                          - {from: Open, after: 30d, to: Expired}
                        """).clock(clock).compile().start();
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        IntStream.range(0, 10).forEach(step -> instance.fire("next"));
        long before = threads.getCurrentThreadAllocatedBytes();

        for (int step = 0; step < 1_000; step++) {
            instance.fire("next");
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1_000);
    }
}
