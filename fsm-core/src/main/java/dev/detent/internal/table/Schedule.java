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
 * @param duties by state; one with none is absent
 */
public record Schedule(int firstTrigger, List<Signal> signals, Map<Integer, Duties> duties) {
    public boolean isSignal(int trigger) {
        return trigger >= firstTrigger;
    }

    public boolean is(Signal.Kind kind, int trigger) {
        return isSignal(trigger) && signal(trigger).kind() == kind;
    }

    public Signal signal(int trigger) {
        return signals.get(trigger - firstTrigger);
    }

    /** The delays of the timers. */
    public Stream<Long> delays() {
        return signals.stream()
                .filter(signal -> signal.kind() == Signal.Kind.TIMER)
                .map(Signal::delay)
                .distinct();
    }

    public Duties of(int state) {
        return duties.getOrDefault(state, Duties.NONE);
    }

    /** The task of a state that has one. */
    public TaskPlan taskOf(int state) {
        return requireNonNull(of(state).task());
    }

    /**
     * Whether the trigger is a timer that never fires among these edges: one that is due sooner is sure to leave its
     * state.
     */
    public boolean isOvertaken(int trigger, List<Edge> edges, Hierarchy tree) {
        if (!is(Signal.Kind.TIMER, trigger)) {
            return false;
        }
        Signal timer = signal(trigger);
        return edges.stream()
                .filter(edge -> is(Signal.Kind.TIMER, edge.trigger())
                        && !signal(edge.trigger()).guarded())
                .map(Edge::trigger)
                .filter(other -> signal(other).delay() < timer.delay()
                        && tree.container(signal(other).state(), timer.state())
                                == signal(other).state())
                .anyMatch(sooner -> edges.stream()
                        .filter(edge -> edge.trigger() == sooner)
                        .map(edge -> edge.hops().first())
                        .allMatch(hop -> hop.moves() && tree.contains(hop.domain(), timer.state())));
    }

    /** What stands for a trigger when behaviour is compared. */
    public int twin(int trigger) {
        return isSignal(trigger) ? signal(trigger).twin() : trigger;
    }

    /** The fields that a signal's expressions read as {@code event.x}; null if it has no event. */
    public @Nullable List<Field> payloadOf(int trigger) {
        Signal signal = signal(trigger);
        return switch (signal.kind()) {
            case TASK_DONE -> taskOf(signal.state()).result();
            case TASK_FAILED -> List.of(TaskPlan.ERROR);
            case TIMER, COMPLETION -> null;
        };
    }
}
