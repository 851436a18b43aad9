package dev.detent.internal.step;

import dev.detent.Outcome;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workflow's Micrometer counters and timers. The meters are registered in advance, so that a step only indexes an
 * array and a dashboard sees each series from zero. Every tag value is a name from the definition, or one of a few
 * fixed words.
 */
final class WorkflowMeters {
    static final long UNKNOWN_TIME = Long.MIN_VALUE;

    /** The trigger number that stands for the start. */
    static final int START = -2;

    /**
     * Refusals have a series for each state and event. If there are more pairs of row and event than this, each series
     * is registered at its first refusal, and not in advance.
     */
    private static final int MAX_REFUSALS_IN_ADVANCE = 1_000;

    private record Cell(String state, int trigger, Outcome.@Nullable Why why) {}

    private final LinkedWorkflow<?, ?, ?> linked;
    private final Table table;
    private final MeterRegistry registry;
    private final Tags workflow;

    /** The value of the state tag for each row. */
    private final List<String> stateTags;

    private final Map<Cell, Counter> refusals = new ConcurrentHashMap<>();
    private final Map<Cell, Counter> failures = new ConcurrentHashMap<>();

    /** For each microstep, a counter for each declared transition that the microstep takes. */
    private final Counter[][] transitions;

    /** For each microstep, its only counter, or null if it does not have exactly one. */
    private final @Nullable Counter[] onlyCounters;

    private final boolean timed;

    /** The timers of steps, indexed by a step's first microstep. Empty unless steps are timed. */
    private final Timer[] stepTimers;

    /** The timers of states, indexed by row. Empty unless states are timed. */
    private final Timer[] stateTimers;

    WorkflowMeters(LinkedWorkflow<?, ?, ?> linked, MeterRegistry registry, Set<Timing> timings) {
        this.linked = linked;
        this.table = linked.table;
        this.registry = registry;
        this.workflow = Tags.of("workflow", table.name());
        stateTags =
                IntStream.range(0, table.rows().size()).mapToObj(table::tagOf).toList();
        transitions = new Counter[linked.microstepCount()][];
        stepTimers = new Timer[timings.contains(Timing.STEPS) ? linked.microstepCount() : 0];
        stateTimers = new Timer[timings.contains(Timing.STATES) ? table.rows().size() : 0];
        Map<List<List<String>>, Counter[]> shared = new HashMap<>();
        for (int number = 0; number < linked.microstepCount(); number++) {
            register(linked.microstep(number), shared);
        }
        onlyCounters = Stream.of(transitions)
                .map(all -> all.length == 1 ? all[0] : null)
                .toArray(Counter[]::new);
        timed = !timings.isEmpty();
        Arrays.setAll(
                stateTimers,
                row -> Timer.builder("fsm.state.duration")
                        .description("Time from coming to rest in a state to coming to rest in another")
                        .tags(workflow.and("state", stateTags.get(row)))
                        .register(registry));
        if ((long) table.rows().size() * table.events().size() <= MAX_REFUSALS_IN_ADVANCE) {
            IntStream.range(0, table.rows().size()).forEach(this::registerRefusals);
        }
    }

    private void register(LinkedMicrostep<?, ?, ?> microstep, Map<List<List<String>>, Counter[]> shared) {
        int source = microstep.outcome.source.number();
        int trigger = microstep == linked.start ? START : microstep.edge.trigger();
        List<List<String>> tags = microstep.edge.transitions().taken().stream()
                .map(enabled -> table.hierarchy().isFlat()
                        ? List.of(stateTags.get(source), name(trigger), stateTags.get(microstep.target))
                        : List.of(
                                table.states().get(enabled.source()),
                                name(trigger),
                                table.states().get(enabled.target())))
                .toList();
        transitions[microstep.number] = shared.computeIfAbsent(
                tags,
                fresh -> fresh.stream()
                        .map(values -> Counter.builder("fsm.transitions")
                                .description("Transitions taken in committed steps")
                                .tags(workflow.and("from", values.get(0), "event", values.get(1), "to", values.get(2)))
                                .register(registry))
                        .toArray(Counter[]::new));
        if (stepTimers.length > 0) {
            stepTimers[microstep.number] = Timer.builder("fsm.step.duration")
                    .description("Time that applied steps took")
                    .tags(workflow.and("event", name(trigger)))
                    .register(registry);
        }
        failureCounter(source, trigger);
    }

    private void registerRefusals(int number) {
        Row row = table.row(number);
        refusalCounter(number, ValueNumbering.UNKNOWN, Outcome.Why.UNKNOWN_EVENT);
        for (int event = 0; event < table.events().size(); event++) {
            if (row.defers().contains(event)) {
                continue;
            }
            if (row.edgesOn(event).isEmpty()) {
                refusalCounter(number, event, row.done() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED);
                continue;
            }
            if (!row.hasUnguardedEdgeFor(event)) {
                refusalCounter(number, event, Outcome.Why.GUARD);
            }
            if (!table.fields().payloadOf(table.events().get(event)).isEmpty()) {
                refusalCounter(number, event, Outcome.Why.BAD_PAYLOAD);
            }
        }
    }

    InstanceGauges gauges() {
        return new InstanceGauges(table, registry, workflow);
    }

    long begin() {
        return stepTimers.length == 0 ? 0 : registry.config().clock().monotonicTime();
    }

    void applied(Interpreter<?, ?, ?> instance, AppliedStep<?, ?> step, long began) {
        // Most steps have one counter, and the two loops of countAll would cost as much as the counting itself.
        Counter lone = step.onlyMicrostep < 0 ? null : onlyCounters[step.onlyMicrostep];
        if (lone != null) {
            lone.increment();
        } else {
            countAll(step);
        }
        if (timed) {
            time(instance, step, began);
        }
    }

    private void countAll(AppliedStep<?, ?> step) {
        for (int microstep : step.microsteps()) {
            for (Counter counter : transitions[microstep]) {
                counter.increment();
            }
        }
    }

    private void time(Interpreter<?, ?, ?> instance, AppliedStep<?, ?> step, long began) {
        int[] microsteps = step.microsteps();
        if (stepTimers.length > 0) {
            stepTimers[microsteps[0]].record(begin() - began, TimeUnit.NANOSECONDS);
        }
        if (stateTimers.length > 0
                && (!stateTags.get(step.source.number()).equals(stateTags.get(step.target.number()))
                        || microsteps[0] == linked.start.number)) {
            long now = linked.clock().millis();
            // An instance that was resumed or restored may not know when it entered its state.
            if (instance.enteredAt != UNKNOWN_TIME) {
                stateTimers[step.source.number()].record(now - instance.enteredAt, TimeUnit.MILLISECONDS);
            }
            instance.enteredAt = now;
        }
    }

    void refused(int row, int event, Outcome.Why why) {
        refusalCounter(row, event, why).increment();
    }

    void failed(int row, int trigger) {
        failureCounter(row, trigger).increment();
    }

    private Counter refusalCounter(int row, int event, Outcome.Why why) {
        return refusals.computeIfAbsent(
                new Cell(stateTags.get(row), event, why),
                cell -> Counter.builder("fsm.refusals")
                        .description("Events that were refused")
                        .tags(workflow.and(
                                "state", stateTags.get(row),
                                "event", why == Outcome.Why.UNKNOWN_EVENT ? "(unknown)" : name(event),
                                "why", why.code()))
                        .register(registry));
    }

    private Counter failureCounter(int row, int trigger) {
        return failures.computeIfAbsent(
                new Cell(stateTags.get(row), trigger, null),
                cell -> Counter.builder("fsm.failures")
                        .description("Steps that failed")
                        .tags(workflow.and("state", stateTags.get(row), "event", name(trigger)))
                        .register(registry));
    }

    private String name(int trigger) {
        return trigger == START ? LinkedWorkflow.START : table.triggerName(trigger);
    }
}
