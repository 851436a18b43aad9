package dev.detent.internal.compile.check;

import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.TimerArithmetic;
import dev.detent.internal.table.TimerPlan;
import dev.detent.internal.time.Durations;
import dev.detent.internal.time.Timestamps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a path through the table as the steps of {@code fsm run}, with the guard values that it needs. */
public final class TraceWriter {
    private final Table table;
    private final int firstRow;
    private final List<String> steps = new ArrayList<>();
    private final List<Edge> taken = new ArrayList<>();
    private final Set<String> trueGuards = new LinkedHashSet<>();
    private final Set<String> falseGuards = new LinkedHashSet<>();

    /** The deadline of each running timer, by trigger. */
    private final Map<Integer, Long> deadlines = new HashMap<>();

    private long now = Timestamps.SIMULATION_START.toEpochMilli();
    private boolean replayable;

    /** Starts a trace in a row whose timers have just been started. */
    TraceWriter(Table table, int row) {
        this.table = table;
        firstRow = row;
        replayable = Field.areOptional(table.fields().data())
                && Field.areOptional(table.fields().context());
        table.active(row).forEach(this::startTimers);
    }

    /**
     * Adds one trigger to the trace, with the guard values that select its edge.
     *
     * @param rank the rank of the edge that is taken, or the number of edges if none is taken
     */
    void add(Row row, int trigger, int rank, boolean sent) {
        if (sent) {
            send(trigger);
        }
        if (trigger != Edge.ALWAYS) {
            recordSkippedEdges(row.edgesOn(Edge.ALWAYS), List.of());
        }
        List<Edge> tried = row.edgesOn(trigger);
        List<Condition> trueSoFar =
                rank < tried.size() ? tried.get(rank).label().guards() : List.of();
        recordSkippedEdges(tried.subList(0, rank), trueSoFar);
        trueSoFar.forEach(guard -> recordGuard(guard, trueGuards));
        if (rank < tried.size()) {
            take(tried.get(rank));
        }
    }

    public void send(int trigger) {
        if (!table.schedule().is(InternalTrigger.Kind.TIMER, trigger)) {
            // Children and compensation end through steps that depend on what has gone before.
            boolean isStep = !table.schedule().isInternal(trigger)
                    || Optional.ofNullable(table.schedule()
                                    .of(table.schedule()
                                            .internalTrigger(trigger)
                                            .state())
                                    .task())
                            .map(TaskPlan::isJava)
                            .orElse(true);
            steps.add(isStep ? table.triggerName(trigger) : "(" + table.triggerName(trigger) + ")");
            replayable &= isStep;
            replayable &= table.schedule().is(InternalTrigger.Kind.TASK_FAILED, trigger)
                    || Field.areOptional(table.payloadOf(trigger));
            return;
        }
        Long armed = deadlines.remove(trigger);
        long due = armed != null ? Math.max(armed, now) : deadlineOf(trigger).orElse(now);
        // The path may fire a timer twice, or ahead of a timer that is due no later. A clock cannot replay that.
        replayable &= armed != null && deadlines.values().stream().allMatch(other -> other > due);
        TimerPlan plan = table.schedule().timer(trigger);
        steps.add(plan.expression() == null ? "+" + Durations.format(due - now) : "(" + plan.name() + ")");
        now = due;
        if (plan.repeats()) {
            // The later rounds of a month or a calendar are counted from the entry, which is not kept here.
            replayable &= plan.constantMillis() > 0;
            deadlineOf(trigger).ifPresent(next -> deadlines.put(trigger, next));
        }
    }

    /** Returns the deadline of a timer that starts now, or empty if the deadline depends on data. */
    private Optional<Long> deadlineOf(int trigger) {
        TimerPlan plan = table.schedule().timer(trigger);
        try {
            return plan.expression() == null
                    ? Optional.of(new TimerArithmetic(plan, Evaluator::constant, Map.of()).deadline(now, now))
                    : Optional.empty();
        } catch (ArithmeticException overflow) {
            return Optional.empty();
        }
    }

    public Trace trace() {
        Map<String, Boolean> guards = new LinkedHashMap<>();
        trueGuards.forEach(guard -> guards.put(guard, true));
        falseGuards.forEach(guard -> guards.put(guard, false));
        return new Trace(
                steps,
                table.route(firstRow, taken),
                Map.of(),
                Collections.unmodifiableMap(guards),
                Map.of(),
                replayable && Collections.disjoint(trueGuards, falseGuards));
    }

    /**
     * Records the guards that must be false for these edges to be skipped. An edge is skipped because of its last
     * guard, which is evaluated only if the guards before it were true.
     */
    private void recordSkippedEdges(List<Edge> edges, List<Condition> trueSoFar) {
        for (Edge edge : edges) {
            List<Condition> guards = edge.label().guards();
            int before = guards.size() - 1;
            if (before >= 0
                    && before <= trueSoFar.size()
                    && !edge.onlyRefuses()
                    && guards.subList(0, before).equals(trueSoFar.subList(0, before))) {
                recordGuard(guards.get(before), falseGuards);
            }
        }
    }

    /**
     * Adds the name of a Java guard to {@code names}. Any other guard makes the trace not replayable, because no flag
     * of {@code fsm run} can set the value of an expression.
     */
    private void recordGuard(Condition guard, Set<String> names) {
        Optional<String> name = guard.written().loneJavaGuard();
        name.ifPresent(names::add);
        replayable &= name.isPresent();
    }

    private void take(Edge edge) {
        taken.add(edge);
        for (Operation operation : edge.label().operations()) {
            if (operation.kind() == Operation.Kind.START) {
                startTimers(operation.subject());
                // Such a state may be done at once, before the path's next step.
                replayable &= Optional.ofNullable(
                                table.schedule().of(operation.subject()).task())
                        .map(TaskPlan::isJava)
                        .orElse(true);
            } else if (operation.kind() == Operation.Kind.STOP) {
                table.schedule().of(operation.subject()).timers().forEach(deadlines::remove);
            }
        }
    }

    private void startTimers(int state) {
        for (int timer : table.schedule().of(state).timers()) {
            Optional<Long> deadline = deadlineOf(timer);
            deadline.ifPresent(due -> deadlines.put(timer, due));
            replayable &= deadline.isPresent();
        }
    }
}
