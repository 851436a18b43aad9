package dev.detent.internal.step;

import dev.detent.Outcome;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Table;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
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

    private record Arrow(String from, int trigger, String to) {}

    private final LinkedWorkflow<?, ?, ?> linked;
    private final Table table;
    private final MeterRegistry registry;
    private final Tags workflow;

    private final Map<Arrow, Counter> byArrow = new ConcurrentHashMap<>();

    private final Map<Cell, Counter> refusals = new ConcurrentHashMap<>();
    private final Map<Cell, Counter> failures = new ConcurrentHashMap<>();

    /** For each numbered microstep, its only counter, or null if it does not have exactly one. */
    private final @Nullable Counter[] onlyCounters;

    private final boolean timesSteps;
    private final boolean timesStates;
    private final Map<Integer, Timer> stepTimers = new ConcurrentHashMap<>();
    private final Map<String, Timer> stateTimers = new ConcurrentHashMap<>();

    WorkflowMeters(LinkedWorkflow<?, ?, ?> linked, MeterRegistry registry, Set<Timing> timings) {
        this.linked = linked;
        this.table = linked.table;
        this.registry = registry;
        this.workflow = Tags.of("workflow", table.name());
        timesSteps = timings.contains(Timing.STEPS);
        timesStates = timings.contains(Timing.STATES);
        onlyCounters = new Counter[linked.microsteps().size()];
        linked.microsteps().forEach(this::register);
        if (timesStates) {
            stateTags().forEach(this::stateTimer);
        }
        if ((long) linked.rows().size() * table.events().size() <= MAX_REFUSALS_IN_ADVANCE) {
            linked.rows().forEach(this::registerRefusals);
        }
    }

    /** Returns the tags of the configurations. On bit sets, they are the states that no region is around. */
    private List<String> stateTags() {
        if (table.chart() == null) {
            return linked.rows().stream().map(RowView::tag).distinct().toList();
        }
        StateHierarchy tree = table.hierarchy();
        List<String> tags = new ArrayList<>();
        for (int state = 0; state < table.states().size(); ) {
            boolean standsForAll = tree.isLeaf(state)
                    || (tree.isParallel(state) && tree.substates(state).count() > 1);
            if (standsForAll) {
                tags.add(table.states().get(state));
            }
            state = standsForAll ? tree.end(state) : state + 1;
        }
        return tags;
    }

    private void register(LinkedMicrostep<?, ?, ?> microstep) {
        List<Counter> counters =
                Lists.map(microstep.edge.transitions().taken(), enabled -> counter(microstep, enabled));
        onlyCounters[microstep.number] = counters.size() == 1 ? counters.get(0) : null;
        if (timesSteps) {
            stepTimer(microstep);
        }
        if (table.chart() == null) {
            failureCounter(microstep.source, triggerOf(microstep));
        }
    }

    private int triggerOf(LinkedMicrostep<?, ?, ?> microstep) {
        return microstep == linked.start ? START : microstep.edge.trigger();
    }

    private Counter counter(LinkedMicrostep<?, ?, ?> microstep, EnabledTransition enabled) {
        return byArrow.computeIfAbsent(
                table.hierarchy().isFlat()
                        ? new Arrow(microstep.source.tag(), microstep.edge.trigger(), microstep.target.tag())
                        : new Arrow(
                                table.states().get(enabled.source()),
                                microstep.edge.trigger(),
                                table.states().get(enabled.target())),
                arrow -> Counter.builder("fsm.transitions")
                        .description("Transitions taken in committed steps")
                        .tags(workflow.and("from", arrow.from(), "event", name(arrow.trigger()), "to", arrow.to()))
                        .register(registry));
    }

    private Timer stepTimer(LinkedMicrostep<?, ?, ?> first) {
        return stepTimers.computeIfAbsent(
                triggerOf(first),
                trigger -> Timer.builder("fsm.step.duration")
                        .description("Time that applied steps took")
                        .tags(workflow.and("event", name(trigger)))
                        .register(registry));
    }

    private Timer stateTimer(String tag) {
        return stateTimers.computeIfAbsent(
                tag,
                state -> Timer.builder("fsm.state.duration")
                        .description("Time from coming to rest in a state to coming to rest in another")
                        .tags(workflow.and("state", state))
                        .register(registry));
    }

    private void registerRefusals(TableRow<?, ?, ?> view) {
        Row row = view.properties();
        refusalCounter(view, ValueNumbering.UNKNOWN, Outcome.Why.UNKNOWN_EVENT);
        for (int event = 0; event < table.events().size(); event++) {
            if (row.defers().contains(event)) {
                continue;
            }
            if (row.edgesOn(event).isEmpty()) {
                refusalCounter(view, event, row.done() ? Outcome.Why.FINISHED : Outcome.Why.NOT_ALLOWED);
                continue;
            }
            if (!row.hasUnguardedEdgeFor(event)) {
                refusalCounter(view, event, Outcome.Why.GUARD);
            }
            if (!table.fields().payloadOf(table.events().get(event)).isEmpty()) {
                refusalCounter(view, event, Outcome.Why.BAD_PAYLOAD);
            }
        }
    }

    InstanceGauges gauges() {
        return new InstanceGauges(stateTags(), registry, workflow);
    }

    long begin() {
        return timesSteps ? registry.config().clock().monotonicTime() : 0;
    }

    void applied(Interpreter<?, ?, ?> instance, AppliedStep<?, ?> step, long began) {
        // Most steps have one counter, and the two loops of countAll would cost as much as the counting itself.
        Counter lone = step.onlyMicrostep < 0 ? null : onlyCounters[step.onlyMicrostep];
        if (lone != null) {
            lone.increment();
        } else {
            countAll(step);
        }
        if (timesSteps || timesStates) {
            time(instance, step, began);
        }
    }

    private void countAll(AppliedStep<?, ?> step) {
        for (LinkedMicrostep<?, ?, ?> microstep : step.microsteps()) {
            Counter lone = microstep.number == LinkedMicrostep.UNNUMBERED ? null : onlyCounters[microstep.number];
            if (lone != null) {
                lone.increment();
            } else {
                microstep
                        .edge
                        .transitions()
                        .taken()
                        .forEach(enabled -> counter(microstep, enabled).increment());
            }
        }
    }

    private void time(Interpreter<?, ?, ?> instance, AppliedStep<?, ?> step, long began) {
        LinkedMicrostep<?, ?, ?> first = step.microsteps().get(0);
        if (timesSteps) {
            stepTimer(first).record(begin() - began, TimeUnit.NANOSECONDS);
        }
        if (timesStates && (!step.source.tag().equals(step.target.tag()) || first == linked.start)) {
            long now = linked.clock().millis();
            // An instance that was resumed or restored may not know when it entered its state.
            if (instance.enteredAt != UNKNOWN_TIME) {
                stateTimer(step.source.tag()).record(now - instance.enteredAt, TimeUnit.MILLISECONDS);
            }
            instance.enteredAt = now;
        }
    }

    void refused(RowView<?, ?> row, int event, Outcome.Why why) {
        refusalCounter(row, event, why).increment();
    }

    void failed(RowView<?, ?> row, int trigger) {
        failureCounter(row, trigger).increment();
    }

    private Counter refusalCounter(RowView<?, ?> row, int event, Outcome.Why why) {
        return refusals.computeIfAbsent(
                new Cell(row.tag(), event, why),
                cell -> Counter.builder("fsm.refusals")
                        .description("Events that were refused")
                        .tags(workflow.and(
                                "state", row.tag(),
                                "event", why == Outcome.Why.UNKNOWN_EVENT ? "(unknown)" : name(event),
                                "why", why.code()))
                        .register(registry));
    }

    private Counter failureCounter(RowView<?, ?> row, int trigger) {
        return failures.computeIfAbsent(
                new Cell(row.tag(), trigger, null),
                cell -> Counter.builder("fsm.failures")
                        .description("Steps that failed")
                        .tags(workflow.and("state", row.tag(), "event", name(trigger)))
                        .register(registry));
    }

    private String name(int trigger) {
        return trigger == START ? LinkedWorkflow.START : table.triggerName(trigger);
    }
}
