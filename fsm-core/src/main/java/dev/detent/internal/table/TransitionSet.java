package dev.detent.internal.table;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The declared transitions behind an edge: several where regions take one trigger together, and none for the start.
 *
 * @param guarded the one whose guard is the label's last. It may have been preempted, and not be among those taken
 * @param owners for each of the label's operations, the one that causes it; empty if only one is taken
 * @param sharedGuards the Java guards whose one answer can serve several transitions of this edge's selection, by name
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
