package dev.detent.internal.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state's timers and task.
 *
 * @param timers the triggers of the timers, in written order
 * @param done the trigger of the state's {@code done} transitions, or {@link #NO_TRIGGER}
 * @param representative the first leaf among the state's siblings that has the same timers and task, or else the state
 *     itself. States that have the same representative can be merged
 */
public record StateSchedule(List<Integer> timers, @Nullable TaskPlan task, int done, int failed, int representative) {
    public static final int NO_TRIGGER = -3;
    public static final StateSchedule NONE =
            new StateSchedule(List.of(), null, NO_TRIGGER, NO_TRIGGER, StateHierarchy.ROOT);

    /** Returns whether entering the state starts a timer or a task. */
    public boolean hasTimersOrTask() {
        return task != null || !timers.isEmpty();
    }
}
