package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workflow's timers, tasks and completions.
 *
 * @param firstTrigger signals are numbered from here, after the events, in written order
 * @param stateSchedule by state; one with none is absent
 */
public record Schedule(
        int firstTrigger, List<InternalTrigger> internalTriggers, Map<Integer, StateSchedule> stateSchedules) {
    public boolean isInternal(int trigger) {
        return trigger >= firstTrigger;
    }

    public boolean is(InternalTrigger.Kind kind, int trigger) {
        return isInternal(trigger) && internalTrigger(trigger).kind() == kind;
    }

    public InternalTrigger internalTrigger(int trigger) {
        return internalTriggers.get(trigger - firstTrigger);
    }

    /** The delays of the timers. */
    public Stream<Long> delays() {
        return internalTriggers.stream()
                .filter(signal -> signal.kind() == InternalTrigger.Kind.TIMER)
                .map(InternalTrigger::delay)
                .distinct();
    }

    public StateSchedule of(int state) {
        return stateSchedules.getOrDefault(state, StateSchedule.NONE);
    }

    /** The task of a state that has one. */
    public TaskPlan taskOf(int state) {
        return requireNonNull(of(state).task());
    }

    /**
     * Whether the trigger is a timer that never fires among these edges: one that is due sooner is sure to leave its
     * state.
     */
    public boolean isPreemptedByShorterTimer(int trigger, List<Edge> edges, StateHierarchy tree) {
        if (!is(InternalTrigger.Kind.TIMER, trigger)) {
            return false;
        }
        InternalTrigger timer = internalTrigger(trigger);
        return edges.stream()
                .filter(edge -> is(InternalTrigger.Kind.TIMER, edge.trigger())
                        && !internalTrigger(edge.trigger()).guarded())
                .map(Edge::trigger)
                .filter(other -> internalTrigger(other).delay() < timer.delay()
                        && tree.container(internalTrigger(other).state(), timer.state())
                                == internalTrigger(other).state())
                .anyMatch(sooner -> edges.stream()
                        .filter(edge -> edge.trigger() == sooner)
                        .map(edge -> edge.transitions().first())
                        .allMatch(enabled -> enabled.hasTarget() && tree.contains(enabled.domain(), timer.state())));
    }

    /** What stands for a trigger when behaviour is compared. */
    public int representativeOf(int trigger) {
        return isInternal(trigger) ? internalTrigger(trigger).twin() : trigger;
    }

    /** The fields that a signal's expressions read as {@code event.x}; null if it has no event. */
    public @Nullable List<Field> payloadOf(int trigger) {
        InternalTrigger signal = internalTrigger(trigger);
        return switch (signal.kind()) {
            case TASK_DONE -> taskOf(signal.state()).result();
            case TASK_FAILED -> List.of(TaskPlan.ERROR);
            case TIMER, COMPLETION -> null;
        };
    }
}
