package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Field;
import java.util.List;
import java.util.Map;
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

    public Duties of(int state) {
        return duties.getOrDefault(state, Duties.NONE);
    }

    /** The task of a state that has one. */
    public TaskPlan taskOf(int state) {
        return requireNonNull(of(state).task());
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
