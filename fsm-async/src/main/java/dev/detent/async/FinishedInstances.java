package dev.detent.async;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The slots whose finished instances the runtime still keeps, up to a fixed number. A slot with a finished instance
 * that is not listed here leaves the runtime as soon as its mailbox is empty. Every operation takes constant time.
 *
 * <p>This class is thread-safe. A slot calls it while holding the slot's own lock, so it never calls a slot.
 */
final class FinishedInstances<S, E, C> {
    private final int capacity;

    /** The slot that was used longest ago comes first. */
    private final Set<InstanceCell<S, E, C>> cells = new LinkedHashSet<>();

    FinishedInstances(int capacity) {
        this.capacity = capacity;
    }

    /** Lists the slot as the one used last, and returns the slot that was removed to make room, if there is one. */
    synchronized @Nullable InstanceCell<S, E, C> touch(InstanceCell<S, E, C> cell) {
        cells.remove(cell);
        cells.add(cell);
        if (cells.size() <= capacity) {
            return null;
        }
        InstanceCell<S, E, C> oldest = cells.iterator().next();
        cells.remove(oldest);
        return oldest;
    }

    synchronized boolean contains(InstanceCell<S, E, C> cell) {
        return cells.contains(cell);
    }

    synchronized void remove(InstanceCell<S, E, C> cell) {
        cells.remove(cell);
    }

    synchronized void clear() {
        cells.clear();
    }
}
