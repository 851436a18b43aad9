package dev.detent.async;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The cells whose finished instances the runtime still keeps, up to a fixed number. A cell with a finished instance
 * that is not listed here leaves the runtime as soon as its mailbox is empty. Every operation takes constant time.
 *
 * <p>This class is thread-safe. A cell calls this class under the cell's own lock, so this class never calls a cell.
 */
final class FinishedInstances<S, E, C> {
    private final int capacity;

    /** The cell that was used longest ago comes first. */
    private final Set<InstanceCell<S, E, C>> cells = new LinkedHashSet<>();

    FinishedInstances(int capacity) {
        this.capacity = capacity;
    }

    /** Lists the cell as the one used last, and returns the cell that was removed to make room, if there is one. */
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
