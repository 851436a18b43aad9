package dev.detent.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.model.Transition;
import dev.detent.internal.table.Label;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A transition with its names resolved to numbers, and its expressions checked. What is unknown or faulty is left out.
 *
 * @param fromAny whether {@code "*"} is among the sources
 * @param labels its own guard and effects for each trigger, as payloads differ. A trigger is an event's number, {@link
 *     Edge#ALWAYS} or {@link #EPSILON}
 * @param target a state's number, {@link #NO_TARGET} or {@link #UNKNOWN_TARGET}
 */
record Link(Transition declared, List<Integer> sources, boolean fromAny, Map<Integer, Label> labels, int target) {
    static final int EPSILON = -2;
    static final int NO_TARGET = -1;
    static final int UNKNOWN_TARGET = -2;

    Set<Integer> triggers() {
        return labels.keySet();
    }

    Label label(int trigger) {
        return requireNonNull(labels.get(trigger));
    }
}
