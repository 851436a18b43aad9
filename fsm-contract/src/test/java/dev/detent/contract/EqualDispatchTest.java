package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Instance;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.metrics.Timing;
import dev.detent.testing.ManualClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A table and bit sets give the same trace on random charts, and each continues from the other's snapshots. */
class EqualDispatchTest {
    private static final int CHARTS = Integer.getInteger("detent.charts", 100);
    private static final int STEPS = 30;

    /** One workflow with its own clock, meters and record of what happened. */
    private static final class Side {
        final ManualClock clock = new ManualClock();
        final MeterRegistry meters = new SimpleMeterRegistry();
        final Journal journal = new Journal();
        final Workflow<String, String, Journal> workflow;
        Instance<String, String, Journal> instance;

        Side(RandomChart chart, int rows) {
            WorkflowDraft<String, String, Journal> draft =
                    Workflows.parse(chart.yaml().replace("if: 'h()'", "if: 'h()', reason: no h"), Journal.class);
            Stream.of("g", "h")
                    .forEach(name -> draft.guard(name, call -> {
                        call.context().note(name + " from " + attempt(call::from) + " to " + attempt(call::to));
                        return call.context().ask(name);
                    }));
            chart.actions.forEach(name -> draft.action(
                    name,
                    call -> call.context().note(name + " " + call.event() + " " + call.from() + " " + call.to())));
            workflow = draft.clock(clock)
                    .metrics(meters, Timing.STATES)
                    .identifyBy(context -> "one")
                    .task("work", attempt -> {
                        if (attempt.number() == 1) {
                            throw new IllegalStateException();
                        }
                        return Map.of("n", 1);
                    })
                    .limit(Limit.TABLE_ROWS, rows)
                    .compile();
        }

        boolean runsOnBitSets() {
            return CompiledWorkflow.of(workflow).compilation().isUnlisted();
        }

        List<String> take(Random random) {
            Stream.of("g", "h").forEach(guard -> journal.set(guard, random.nextBoolean()));
            clock.advance(Duration.ofSeconds(random.nextInt(3)));
            String event = RandomChart.EVENTS.get(random.nextInt(RandomChart.EVENTS.size()));
            journal.note(attempt(() -> {
                Outcome<String, String> outcome = instance.fire(event);
                return outcome
                        + (outcome instanceof Outcome.Refused<String, String> refused ? " " + refused.allowed() : "");
            }));
            List<String> lines = journal.take();
            lines = Stream.concat(
                            lines.stream(),
                            Stream.of(
                                    instance.snapshot(),
                                    instance.state(),
                                    instance.options().toString(),
                                    instance.isAccepting() + " " + instance.isDone()))
                    .toList();
            journal.take();
            return lines;
        }

        Map<String, Double> counts() {
            return meters.getMeters().stream()
                    .filter(meter -> meter.measure().iterator().next().getValue() > 0)
                    .collect(Collectors.toMap(
                            meter -> meter.getId().toString(),
                            meter -> meter.measure().iterator().next().getValue()));
        }
    }

    private static String attempt(Supplier<Object> call) {
        try {
            return String.valueOf(call.get());
        } catch (StepFailedException | IllegalStateException failure) {
            // A table leaves out of a route the guards whose answers follow from earlier ones.
            return failure.getMessage().replaceAll(" \\[[^]]*]-->", "-->");
        }
    }

    @Test
    void aTableAndBitSetsGiveTheSameTrace() {
        int compared = 0;
        for (int seed = 0; seed < CHARTS; seed++) {
            RandomChart chart = new RandomChart(seed, seed % 2 == 0);
            try {
                compared += compare(new Side(chart, 100_000), new Side(chart, 1), seed, chart.yaml()) ? 1 : 0;
            } catch (InvalidWorkflowException invalid) {
                assertThat(invalid).hasMessageContaining("eventless-loop");
            }
        }
        assertThat(compared).isGreaterThan(CHARTS / 2);
    }

    private static boolean compare(Side table, Side bitSets, int seed, String yaml) {
        assertThat(table.runsOnBitSets()).isFalse();
        String start = attempt(() -> table.instance = table.workflow.start(table.journal));
        assertThat(attempt(() -> bitSets.instance = bitSets.workflow.start(bitSets.journal)))
                .as(yaml)
                .isEqualTo(start);
        for (int step = 0; step < STEPS && table.instance != null; step++) {
            List<String> expected = table.take(new Random(seed * 100L + step));
            assertThat(bitSets.take(new Random(seed * 100L + step)))
                    .as("seed %d%n%s", seed, yaml)
                    .isEqualTo(expected);
            if (expected.toString().contains("did not come to rest")) {
                break;
            }
            if (step % 7 == 6) {
                String stored = bitSets.instance.snapshot();
                bitSets.instance = bitSets.workflow.restore(table.instance.snapshot(), bitSets.journal);
                table.instance = table.workflow.restore(stored, table.journal);
            }
        }
        assertThat(bitSets.counts()).as(yaml).isEqualTo(table.counts());
        return bitSets.runsOnBitSets();
    }
}
