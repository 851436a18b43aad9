package dev.detent.async;

import dev.detent.internal.pending.ParentLink;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The children whose state has been left and that still have work, by their parent. They stay in their parent's
 * snapshot, and keep it in the runtime. Thread-safe.
 */
final class ReleasedChildren {
    /** An instance of any workflow of the family. */
    record Relative(String workflow, String id) {
        static Relative of(InstanceCell<?, ?, ?> cell) {
            return new Relative(cell.core.linked.table().name(), cell.id);
        }

        static Relative of(ParentLink parent) {
            return new Relative(parent.workflow(), parent.id());
        }
    }

    private final Map<Relative, Set<Relative>> byParent = new ConcurrentHashMap<>();

    synchronized void add(Relative parent, Relative child) {
        byParent.computeIfAbsent(parent, absent -> new LinkedHashSet<>()).add(child);
    }

    /** Removes a child, and returns whether it was its parent's last. */
    synchronized boolean remove(Relative parent, Relative child) {
        Set<Relative> children = byParent.get(parent);
        return children != null && children.remove(child) && children.isEmpty() && byParent.remove(parent) != null;
    }

    synchronized List<Relative> of(Relative parent) {
        return List.copyOf(byParent.getOrDefault(parent, Set.of()));
    }

    boolean hasAny(InstanceCell<?, ?, ?> parent) {
        return !byParent.isEmpty() && byParent.containsKey(Relative.of(parent));
    }
}
