package dev.detent.internal.prove;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.step.Cue;
import dev.detent.internal.step.Stepper;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Stride;
import dev.detent.internal.table.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One cue of a real run through one table, with values chosen as they are needed, which the interpreter cannot do. It
 * only proposes runs: whatever is reported has then been replayed on the interpreter.
 */
final class Walk extends Evaluation {
    private final Table table;
    private final Schedule schedule;
    private final Supply supply;

    private final Map<String, Object> assigned;
    private final Map<Integer, Long> timers;
    private final Set<Integer> tasks;
    private final List<Situation.Held> held;
    private final Queue<Integer> raised = new ArrayDeque<>();
    private final List<Stride> steps = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private int row;

    /** Null while the payload is the cue's own. */
    private @Nullable Map<String, Object> payload;

    private String verdict = Observation.TAKEN;
    private boolean hasActed;
    private boolean asksAfterActing;

    Walk(Table table, Situation from, Supply supply) {
        this.table = table;
        this.schedule = table.schedule();
        this.supply = supply;
        row = from.row();
        assigned = new HashMap<>(from.assigned());
        timers = new TreeMap<>(from.timers());
        tasks = new TreeSet<>(from.tasks());
        held = new ArrayList<>(from.held());
    }

    Situation situation() {
        return new Situation(row, Map.copyOf(assigned), Map.copyOf(timers), Set.copyOf(tasks), List.copyOf(held));
    }

    Observation observation() {
        return new Observation(verdict, steps, dropped, row);
    }

    /** A walk keeps to one answer for a whole cue, though a real action could change what Java says next. */
    boolean askedJavaAfterAnAction() {
        return asksAfterActing;
    }

    Object data(Field field) {
        Object value = assigned.get(field.name());
        return value != null ? value : supply.field(Expr.Origin.DATA, field);
    }

    @Override
    Object read(Expr.Read read, boolean toCompare) {
        asksAfterActing |= hasActed && read.origin() == Expr.Origin.CONTEXT;
        if (read.origin() == Expr.Origin.EVENT && payload != null) {
            return read.field().accept(payload.get(read.field().name()));
        }
        return read.origin() == Expr.Origin.DATA ? data(read.field()) : supply.field(read.origin(), read.field());
    }

    @Override
    boolean assume(Expr condition) {
        asksAfterActing |= hasActed;
        return supply.guard(((Expr.JavaGuard) condition).name());
    }

    /** @param cue null for the start; its payload is yet to be chosen */
    void take(@Nullable Cue cue, ToIntFunction<String> events) {
        try {
            if (cue == null) {
                step(table.start());
            } else if (cue.kind() == Cue.Kind.EVENT) {
                send(events.applyAsInt(cue.name()));
            } else if (cue.kind() == Cue.Kind.WAIT) {
                pass(cue.time().toMillis());
            } else {
                runningTask(table, tasks, cue.name()).ifPresent(state -> end(state, cue.kind() == Cue.Kind.DONE));
            }
        } catch (ArithmeticException | BadValueException stepFails) {
            verdict = Observation.FAILED;
        }
    }

    /** As in a rehearsal, a cue ends the task of the first written state. */
    static Optional<Integer> runningTask(Table table, Set<Integer> tasks, String name) {
        return tasks.stream()
                .sorted()
                .filter(state -> table.schedule().taskOf(state).name().equals(name))
                .findFirst();
    }

    private void send(int event) {
        Row from = table.row(row);
        boolean defers = from.defers().contains(event);
        if (event < 0 || (from.edgesOn(event).isEmpty() && !defers)) {
            verdict = Observation.refusal(from, event);
            return;
        }
        List<Field> fields = table.payloadOf(event);
        try {
            Slots.of(fields, supply.payload(fields));
        } catch (BadValueException bad) {
            verdict = Observation.BAD_PAYLOAD;
            return;
        }
        Edge edge = select(from, event);
        if (edge != null) {
            step(edge);
        } else if (defers) {
            held.add(new Situation.Held(
                    event,
                    fields.stream()
                            .collect(Collectors.toMap(Field::name, field -> supply.field(Expr.Origin.EVENT, field)))));
            verdict = Observation.DEFERRED;
        } else {
            verdict = Observation.refusal(from, event);
        }
    }

    /** No further than the next deadline. */
    private void pass(long millis) {
        timers.replaceAll((timer, left) -> left - millis);
        while (timers.containsValue(0L)) {
            int due = timers.entrySet().stream()
                    .filter(timer -> timer.getValue() == 0)
                    .findFirst()
                    .orElseThrow()
                    .getKey();
            timers.remove(due);
            step(select(table.row(row), due));
        }
        step(following());
    }

    private void end(int state, boolean succeeds) {
        tasks.remove(state);
        step(select(
                table.row(row),
                succeeds ? schedule.of(state).done() : schedule.of(state).failed()));
    }

    private void step(@Nullable Edge first) {
        List<Edge> edges = new ArrayList<>();
        int from = row;
        for (Edge edge = first; edge != null; edge = following()) {
            if (edges.size() == Stepper.LONGEST_STEP) {
                throw new BadValueException("the step does not come to rest");
            }
            edges.add(edge);
            edge.label().operations().forEach(this::perform);
            row = edge.target();
        }
        if (first != null) {
            steps.add(new Stride(from, edges));
        }
    }

    private void perform(Operation operation) {
        Duties duties = schedule.of(operation.subject());
        switch (operation.kind()) {
            case SET ->
                assigned.putAll(operation.assignments().stream()
                        .filter(entry -> supply.follows(entry.target().field()))
                        .collect(Collectors.toMap(
                                entry -> entry.target().field().name(),
                                entry -> entry.target().field().accept(value(entry.value())))));
            case RAISE -> raised.add(operation.subject());
            case START -> {
                duties.timers()
                        .forEach(timer ->
                                timers.put(timer, schedule.signal(timer).delay()));
                Optional.ofNullable(duties.task()).ifPresent(task -> tasks.add(operation.subject()));
            }
            case STOP -> {
                duties.timers().forEach(timers::remove);
                tasks.remove(operation.subject());
            }
            case DO -> hasActed = true;
            case EMIT -> {}
        }
    }

    private @Nullable Edge following() {
        Row now = table.row(row);
        payload = Map.of();
        Edge next = select(now, Edge.ALWAYS);
        while (next == null && !raised.isEmpty()) {
            int trigger = raised.remove();
            next = select(now, trigger);
            if (next == null && now.defers().contains(trigger)) {
                held.add(new Situation.Held(trigger, Map.of()));
            }
        }
        for (Iterator<Situation.Held> events = held.iterator(); next == null && events.hasNext(); ) {
            Situation.Held event = events.next();
            payload = event.payload();
            next = select(now, event.event());
            if (next != null || !now.defers().contains(event.event())) {
                events.remove();
                dropped.addAll(next == null ? List.of(table.triggerName(event.event())) : List.of());
            }
        }
        return next;
    }
}
