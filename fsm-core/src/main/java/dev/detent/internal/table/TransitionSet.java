package dev.detent.internal.table;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The declared transitions that an edge takes. There are several if regions take one trigger together, and there are
 * none for the start edge.
 *
 * @param guarded the transition whose guard is the last guard of the edge's label. That transition may have been
 *     preempted, and is then not among those taken
 * @param owners for each of the label's operations, the transition that causes it; empty if only one transition is
 *     taken
 * @param sharedGuards the Java guards whose single answer can serve several transitions of this edge's selection, by
 *     name
 */
public record TransitionSet(
        List<EnabledTransition> taken,
        @Nullable EnabledTransition guarded,
        List<EnabledTransition> owners,
        Map<String, SharedGuard> sharedGuards) {
    public static final TransitionSet NONE = new TransitionSet(List.of(), null, List.of(), Map.of());

    public EnabledTransition first() {
        return taken.get(0);
    }

    public EnabledTransition ownerOf(int operation) {
        return owners.isEmpty() ? first() : owners.get(operation);
    }

    public TransitionSet map(UnaryOperator<EnabledTransition> change) {
        return new TransitionSet(
                taken.stream().map(change).toList(),
                guarded == null ? null : change.apply(guarded),
                owners.stream().map(change).toList(),
                sharedGuards);
    }

    public TransitionSet withSharedGuards(Map<String, SharedGuard> guards) {
        return guards.isEmpty() ? this : new TransitionSet(taken, guarded, owners, guards);
    }
}
