package dev.detent.internal.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state's timers and task.
 *
 * @param timers their triggers, in written order
 * @param done the trigger of its {@code done} transitions, or {@link #NO_TRIGGER}
 * @param twin the first leaf among its siblings with the same delays and task; else the state itself. Twins can merge
 */
public record StateSchedule(List<Integer> timers, @Nullable TaskPlan task, int done, int failed, int twin) {
    public static final int NO_TRIGGER = -3;
    public static final StateSchedule NONE =
            new StateSchedule(List.of(), null, NO_TRIGGER, NO_TRIGGER, StateHierarchy.ROOT);

    /** Whether entering the state starts anything. */
    public boolean hasTimersOrTask() {
        return task != null || !timers.isEmpty();
    }
}
