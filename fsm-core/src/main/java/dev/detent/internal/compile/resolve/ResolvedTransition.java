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
 * A transition with its names resolved to numbers, and its expressions checked. What is unknown or faulty is left out.
 *
 * @param number its position in the definition
 * @param fromAny whether {@code "*"} is among the sources
 * @param labels its own guard and effects for each trigger, as payloads differ. A trigger is an event's number, a
 *     signal's, {@link Edge#ALWAYS} or {@link #EPSILON}
 * @param leadsAstray whether its targets were reported, and so are left out
 */
public record ResolvedTransition(
        int number,
        Transition declared,
        List<Integer> sources,
        boolean fromAny,
        Map<Integer, Label> labels,
        List<Integer> targets,
        boolean leadsAstray) {
    public static final int EPSILON = -2;

    /** Not of its labels, of which one from many sources has many. */
    @Override
    public int hashCode() {
        return number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResolvedTransition link && number == link.number;
    }

    public Set<Integer> triggers() {
        return labels.keySet();
    }

    public Label label(int trigger) {
        return requireNonNull(labels.get(trigger));
    }
}
