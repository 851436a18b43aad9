package dev.detent.internal.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state's timers and task.
 *
 * @param timers their triggers, in written order
 * @param done the trigger of its {@code done} transitions, or {@link #NO_SIGNAL}
 * @param twin the first leaf among its siblings with the same delays and task; else the state itself. Twins can merge
 */
public record Duties(List<Integer> timers, @Nullable TaskPlan task, int done, int failed, int twin) {
    public static final int NO_SIGNAL = -3;
    public static final Duties NONE = new Duties(List.of(), null, NO_SIGNAL, NO_SIGNAL, Hierarchy.ROOT);

    /** Whether entering the state starts anything. */
    public boolean any() {
        return task != null || !timers.isEmpty();
    }
}
