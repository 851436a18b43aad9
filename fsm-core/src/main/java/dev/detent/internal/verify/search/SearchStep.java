package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.MissedRounds;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.DueTrigger;
import dev.detent.internal.step.MacrostepRunner;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TimerPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Applies one stimulus of a real run to one table, and chooses values as they are needed, which the interpreter cannot
 * do. This class only proposes runs: every run that is reported has been replayed on the interpreter.
 *
 * <p>Under {@link SearchScope#RAISING} the step keeps no queue. It only records the events that it would raise or
 * defer, and the search then offers every event as the next stimulus.
 */
public final class SearchStep {
    /** A long step is charged as one more path for so many timers, edges, operations, undos or deferred events. */
    private static final int WORK_PER_PATH = 8;

    private static final int MAX_ENDS_AT_ONCE = 32;

    private final SearchedTable searched;
    private final Table table;
    private final Schedule schedule;
    private final LazyValuation valuation;
    private final SearchStepEvaluator values;
    private final boolean keepsQueues;

    private final Set<Integer> tasks;
    private final SearchWork work;
    private final List<SearchState.SymbolicEvent> deferredEvents;
    private final Queue<SearchState.SymbolicEvent> raised = new ArrayDeque<>();
    private final List<Macrostep> steps = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private final List<Object> queueing = new ArrayList<>();

    private final List<String> messages = new ArrayList<>();

    /** The timers that the running step has started, and whose delay is not constant. */
    private final Set<Integer> started = new HashSet<>();

    private List<Edge> loop = List.of();
    private long waited;
    private SearchTimers timers;
    private int row;
    private String verdict = Observation.TAKEN;

    SearchStep(SearchedTable searched, SearchState from, LazyValuation valuation) {
        this.searched = searched;
        this.table = searched.table();
        this.schedule = table.schedule();
        this.valuation = valuation;
        timers = from.timers();
        values = new SearchStepEvaluator(searched, from.assigned(), valuation, () -> timers.now());
        keepsQueues = valuation.scope() != SearchScope.RAISING;
        row = from.row();

        tasks = new TreeSet<>(from.tasks());
        work = new SearchWork(table, from.work());
        deferredEvents = new ArrayList<>(from.deferredEvents());
    }

    SearchState searchState() {
        return new SearchState(
                row, values.assigned(), timers, Set.copyOf(tasks), List.copyOf(deferredEvents), work.pendingWork());
    }

    public Observation observation() {
        return new Observation(
                verdict, steps, messages, dropped, row, values.log().calls());
    }

    public SearchStepEvaluator values() {
        return values;
    }

    /** Returns the later edges of a step that does not come to rest, unless Java could end it; otherwise none. */
    public List<Edge> loop() {
        return loop;
    }

    /** Returns the milliseconds that the stimulus has let pass. */
    public long waited() {
        return waited;
    }

    /** Returns the milliseconds until the next deadline, or {@link PendingWork#NEVER}. */
    public long timeToNextDeadline() {
        return timers.timesLeft().min(Long::compare).orElse(PendingWork.NEVER);
    }

    /** Returns whether no transition has taken the failure of a task, an undo or children. */
    public boolean hasParked() {
        return work.hasParked();
    }

    /**
     * Returns what decides the contents of the queues: the actions and the raised events in their order, a deferred
     * payload, and whether a step was taken, after which deferred events are tried again.
     */
    public List<Object> queueing() {
        return List.of(queueing, steps.isEmpty());
    }

    /**
     * Applies a stimulus to the instance, and records the verdict.
     *
     * @param stimulus the stimulus, whose payload is yet to be chosen; null for the start of the instance
     */
    void take(@Nullable Stimulus stimulus, ToIntFunction<String> events) {
        // A loop can lengthen these lists without end. Unless they are charged for, the budget does not bound the time.
        int items = work.pendingWork().undoLog().records().size() + deferredEvents.size();
        for (int paths = items / WORK_PER_PATH; paths > 0; paths--) {
            valuation.choices().spend();
        }
        try {
            if (stimulus == null) {
                step(table.start());
            } else if (stimulus.kind() == Stimulus.Kind.EVENT) {
                send(events.applyAsInt(stimulus.name()));
            } else if (stimulus.kind() == Stimulus.Kind.WAIT) {
                advanceTime(stimulus.time().withoutMonths().toMillis());
            } else if (stimulus.kind() == Stimulus.Kind.COMPLETION) {
                step(values.selectIn(row, searched.completions().triggerOf(stimulus.name())));
            } else if (stimulus.kind() == Stimulus.Kind.END) {
                work.outputOf(stimulus).ifPresent(output -> work.endChild(stimulus, declaredPayload(output)));
            } else {
                endTask(stimulus.name(), stimulus.kind() == Stimulus.Kind.DONE);
            }
            fireDueTimers();
            takeDueEnds();

        } catch (ArithmeticException | BadValueException stepFails) {
            verdict = Observation.FAILED;
            if (values.log().lookaheadPhase() == LookaheadPhase.FORESEEN) {
                values.log().failInLookahead();
            }
        }
    }

    private void send(int event) {
        Row from = table.row(row);
        boolean defers = from.defers().contains(event);
        if (event < 0 || (from.edgesOn(event).isEmpty() && !defers)) {
            verdict = Observation.REFUSED;
            return;
        }
        List<Field> fields = table.payloadOf(event);
        try {
            Slots.of(fields, valuation.payload(fields));
        } catch (BadValueException bad) {
            verdict = Observation.BAD_PAYLOAD;
            return;
        }
        values.useStimulusPayload(() -> Optional.of(JavaCall.SENT_PAYLOAD));
        Edge edge = values.selectIn(row, event);
        if (edge != null) {
            step(edge);
        } else if (defers) {
            verdict = Observation.DEFERRED;
            queueing.add(declaredPayload(fields));
            if (keepsQueues) {
                deferredEvents.add(new SearchState.SymbolicEvent(event, declaredPayload(fields)));
            }
        } else {
            verdict = Observation.refusalByGuard(values.reasonIn(row, event));
        }
    }

    /** Returns the stimulus's payload as it is stored: with the given fields and no others. */
    private Map<String, Object> declaredPayload(List<Field> fields) {
        Map<String, Object> payload = new HashMap<>();
        fields.forEach(field -> payload.put(field.name(), valuation.field(Expr.Origin.EVENT, field)));
        payload.values().removeIf(Field.NO_VALUE::equals);
        return payload;
    }

    /** Lets time pass, and fires the timers that become due. The time must not go beyond the next deadline. */
    private void advanceTime(long millis) {
        waited = millis;
        timers = timers.after(
                millis, searched.dependsOnDate() || valuation.uses().readsNow());
        fireDueTimers();

        if (keepsQueues || millis == 0) {
            step(selectNextEdge());
        }
    }

    private void fireDueTimers() {
        for (int fired = 0; timers.due().isPresent(); fired++) {
            int due = timers.due().orElseThrow();
            if (fired > MissedRounds.MAX_FIRINGS_AT_ONCE) {
                throw new BadValueException("the timers do not come to rest");
            }
            if (fired % WORK_PER_PATH == WORK_PER_PATH - 1) {
                valuation.choices().spend();
            }
            timers = timers.firing(due, schedule.timer(due), values::value);
            values.useStoredPayload(null);
            step(values.selectIn(row, due));
        }
    }

    /** Works out the deadlines of the timers that a step has started, or whose fields it has changed. */
    private void armTimers(Map<String, Object> assignedBefore) {
        for (int trigger : new TreeSet<>(timers.running().keySet())) {
            TimerPlan plan = schedule.timer(trigger);
            if (started.contains(trigger)
                    || plan.inputs().stream().anyMatch(read -> values.hasChanged(read.field(), assignedBefore))) {
                timers = timers.arming(trigger, plan, values::value);
            }
        }
        started.clear();
    }

    private void endTask(String name, boolean succeeds) {
        Integer state = SearchWork.runningTask(table, tasks, name).orElse(null);
        if (state == null) {
            work.running()
                    .filter(own -> own.planIn(table).name().equals(name))
                    .findFirst()
                    .ifPresent(own -> work.end(own, succeeds));
            return;
        }
        tasks.remove(state);
        work.endTaskOf(state, succeeds);
        int trigger = succeeds ? schedule.of(state).done() : schedule.of(state).failed();
        values.useStimulusPayload(() -> Optional.of(declaredPayload(table.payloadOf(trigger))));
        Edge edge = values.selectIn(row, trigger);
        if (edge == null && !succeeds) {
            work.notePark();
        }
        step(edge);
    }

    /** Takes the steps for the children and the compensations that have ended. */
    private void takeDueEnds() {
        for (int taken = 0; work.due().isPresent(); taken++) {
            if (taken > MAX_ENDS_AT_ONCE) {
                throw new BadValueException("the states do not come to rest");
            }
            DueTrigger due = work.due().orElseThrow();
            values.useStoredPayload(requireNonNull(due.ending()).fields());
            Edge edge = values.selectIn(row, due.trigger());
            work.take(due, edge != null);
            step(edge);
            fireDueTimers();
        }
    }

    private void step(@Nullable Edge first) {
        List<Edge> edges = new ArrayList<>();
        int from = row;
        int answersAtHalf = 0;
        int unpaid = 0;
        Map<String, Object> assignedBefore = searched.dependsOnDate() ? values.assigned() : Map.of();
        for (Edge edge = first; edge != null; edge = selectNextEdge()) {
            answersAtHalf = edges.size() == MacrostepRunner.MAX_MICROSTEPS / 2
                    ? values.log().answersUsed()
                    : answersAtHalf;
            if (edges.size() == MacrostepRunner.MAX_MICROSTEPS) {
                loop = answersAtHalf == values.log().answersUsed()
                        ? edges.subList(edges.size() / 2, edges.size())
                        : loop;
                values.log().endLookahead();
                throw new BadValueException("the step does not come to rest");
            }
            edges.add(edge);
            for (unpaid += 1 + edge.label().operations().size(); unpaid > WORK_PER_PATH; unpaid -= WORK_PER_PATH) {
                valuation.choices().spend();
            }
            for (int position = 0; position < edge.label().operations().size(); position++) {
                values.moveTo(row, edge, position);
                perform(edge.label().operations().get(position));
            }
            row = edge.target();
        }
        if (first != null && searched.dependsOnDate()) {
            values.log().endLookahead();
            armTimers(assignedBefore);
        }
        if (first != null && work.pendingWork().needsUpkeep()) {
            values.log().endLookahead();
            work.afterStep(row, values::value, !schedule.isInternal(first.trigger()));
        }
        values.log().endStep();
        if (first != null) {
            steps.add(new Macrostep(from, edges));
        }
    }

    private void perform(Operation operation) {
        StateSchedule stateSchedule = schedule.of(operation.subject());
        switch (operation.kind()) {
            case SET -> values.set(operation.assignments());
            case RAISE -> raise(operation);
            case START -> {
                for (int timer : stateSchedule.timers()) {
                    timers = timers.starting(timer, schedule.timer(timer));
                    if (schedule.timer(timer).constantMillis() == 0) {
                        started.add(timer);
                    }
                }

                Optional.ofNullable(stateSchedule.task()).ifPresent(task -> {
                    work.start(operation.subject());
                    if (task.isJava()) {
                        tasks.add(operation.subject());
                    }
                });
            }
            case STOP -> {
                stateSchedule.timers().forEach(timer -> timers = timers.with(timer, null));
                tasks.remove(operation.subject());
                work.stop(operation.subject());
            }
            case DO -> {
                queueing.add(operation.name());
                values.run(operation.name());
            }
            case EMIT -> messages.add(Observation.message(operation.name(), values.payloadOf(operation)));
            case LOG -> {}
        }
    }

    private void raise(Operation operation) {
        int trigger = operation.subject();
        Map<String, Object> payload = operation.payload().isEmpty()
                ? null
                : Slots.of(table.payloadOf(trigger), values.payloadOf(operation))
                        .toMap(table.payloadOf(trigger));
        if (keepsQueues) {
            raised.add(new SearchState.SymbolicEvent(trigger, payload));
        } else {
            queueing.add(List.of(searched.termOfRaised(trigger), Optional.ofNullable(payload)));
        }
    }

    private @Nullable Edge selectNextEdge() {
        Row now = table.row(row);
        values.useStoredPayload(null);
        Edge next = values.selectIn(row, Edge.ALWAYS);
        if (next == null) {
            values.log().endLookahead();
        }
        while (next == null && !raised.isEmpty()) {
            SearchState.SymbolicEvent event = raised.remove();
            values.useStoredPayload(event.payload());
            next = values.selectIn(row, event.event());
            if (next == null && now.defers().contains(event.event())) {
                deferredEvents.add(event);
            }
        }

        for (Iterator<SearchState.SymbolicEvent> events = deferredEvents.iterator();
                next == null && events.hasNext(); ) {
            SearchState.SymbolicEvent event = events.next();
            values.useStoredPayload(event.payload());
            next = values.selectIn(row, event.event());
            if (next != null || !now.defers().contains(event.event())) {
                events.remove();
                dropped.addAll(next == null ? List.of(table.triggerName(event.event())) : List.of());
            }
        }
        return next;
    }
}
