package dev.detent.internal.compile;

import dev.detent.internal.model.Name;
import dev.detent.internal.model.Transition;
import dev.detent.internal.table.Edge;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transition with its names resolved to numbers. Sources and events that are unknown are left out.
 *
 * @param fromAny whether {@code "*"} is among the sources
 * @param triggers events' numbers, or one of {@link Edge#ALWAYS} and {@link #EPSILON}
 * @param target a state's number, {@link #NO_TARGET} or {@link #UNKNOWN_TARGET}
 */
record Link(Transition declared, List<Integer> sources, boolean fromAny, List<Integer> triggers, int target) {
    static final int EPSILON = -2;
    static final int NO_TARGET = -1;
    static final int UNKNOWN_TARGET = -2;

    @Nullable
    String guard() {
        Name guard = declared.guard();
        return guard == null ? null : guard.text();
    }
}
