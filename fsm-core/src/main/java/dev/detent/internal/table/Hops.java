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
public record Hops(List<Hop> taken, @Nullable Hop guarded, List<Hop> owners, Map<String, SharedGuard> sharedGuards) {
    public static final Hops NONE = new Hops(List.of(), null, List.of(), Map.of());

    public Hop first() {
        return taken.get(0);
    }

    public Hop ownerOf(int operation) {
        return owners.isEmpty() ? first() : owners.get(operation);
    }

    public Hops map(UnaryOperator<Hop> change) {
        return new Hops(
                taken.stream().map(change).toList(),
                guarded == null ? null : change.apply(guarded),
                owners.stream().map(change).toList(),
                sharedGuards);
    }

    public Hops withSharedGuards(Map<String, SharedGuard> guards) {
        return guards.isEmpty() ? this : new Hops(taken, guarded, owners, guards);
    }
}
