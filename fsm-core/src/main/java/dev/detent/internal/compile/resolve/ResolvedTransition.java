package dev.detent.internal.compile.resolve;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.Transition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A transition with its names resolved to numbers, and its expressions checked. Unknown and faulty parts are left out.
 *
 * @param number the transition's position in the definition
 * @param fromAny whether {@code "*"} is among the sources
 * @param labels the transition's own guard and effects for each trigger, because payloads differ between triggers. A
 *     trigger is the number of an event or of an internal trigger, {@link Edge#ALWAYS} or {@link #EPSILON}
 * @param hasFaultyTargets whether an error was reported for the targets, in which case {@code targets} is empty
 */
public record ResolvedTransition(
        int number,
        Transition declared,
        List<Integer> sources,
        boolean fromAny,
        Map<Integer, Label> labels,
        List<Integer> targets,
        boolean hasFaultyTargets) {
    public static final int EPSILON = -2;

    /** Hashes only the transition number. Hashing the labels is slow when a transition has many sources. */
    @Override
    public int hashCode() {
        return number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResolvedTransition resolved && number == resolved.number;
    }

    public Set<Integer> triggers() {
        return labels.keySet();
    }

    public Label label(int trigger) {
        return requireNonNull(labels.get(trigger));
    }
}
