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
    private final Set<Slot<S, E, C>> slots = new LinkedHashSet<>();

    FinishedInstances(int capacity) {
        this.capacity = capacity;
    }

    /** Lists the slot as the one used last, and returns the slot that was removed to make room, if there is one. */
    synchronized @Nullable Slot<S, E, C> touch(Slot<S, E, C> slot) {
        slots.remove(slot);
        slots.add(slot);
        if (slots.size() <= capacity) {
            return null;
        }
        Slot<S, E, C> oldest = slots.iterator().next();
        slots.remove(oldest);
        return oldest;
    }

    synchronized boolean contains(Slot<S, E, C> slot) {
        return slots.contains(slot);
    }

    synchronized void remove(Slot<S, E, C> slot) {
        slots.remove(slot);
    }

    synchronized void clear() {
        slots.clear();
    }
}
