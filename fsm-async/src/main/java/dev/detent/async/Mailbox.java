package dev.detent.async;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue whose items are handled by one thread at a time, although the queue has no thread of its own. A turn
 * is a period in which one thread has the right to take items. A thread that posts to an idle mailbox must schedule a
 * turn; the mailbox then stays busy until {@link #next()} finds it empty. A mailbox that is shut accepts no more items.
 *
 * <p>The mailbox is locked only for a few field writes, and never while a user's code runs.
 */
abstract class Mailbox<T extends Mailbox.Item<T>> {
    /** An item of the queue. Each item points to the next one itself, so that posting allocates nothing. */
    abstract static class Item<T> {
        @Nullable
        T following;
    }

    enum Admission {
        /** The item was queued and the mailbox was idle, so the poster must schedule a turn. */
        FIRST,
        QUEUED,
        FULL,
        SHUT
    }

    /** The waiting items form a ring, in which the newest is followed by the oldest. */
    private @Nullable T newest;

    private int waiting;
    private boolean busy;

    private @Nullable T current;
    private boolean shut;

    /** Returns whether the mailbox is no longer needed, and is to be shut. Called under the lock while it is idle. */
    abstract boolean retires();

    /** Returns whether an item that was taken has been handled, although {@link #next()} has not been called yet. */
    abstract boolean isOver(T item);

    /** Receives each change in the number of waiting items. Called under the lock. */
    abstract void counted(int change);

    final synchronized Admission post(T item, int capacity) {
        if (shut) {
            return Admission.SHUT;
        }
        // The item that is about to be taken counts as running.
        if (waiting - (current == null || isOver(current) ? 1 : 0) >= capacity) {
            return Admission.FULL;
        }
        if (newest == null) {
            item.following = item;
        } else {
            item.following = newest.following;
            newest.following = item;
        }
        newest = item;
        waiting++;
        counted(1);
        Admission admission = busy ? Admission.QUEUED : Admission.FIRST;
        busy = true;
        return admission;
    }

    /** Ends the current item and returns the next. Returns null if there is none, which ends the caller's turn. */
    final synchronized @Nullable T next() {
        current = poll();
        if (current == null) {
            busy = false;
            shut = shut || retires();
        }
        return current;
    }

    /** Shuts the mailbox if it is idle and no longer needed. A busy mailbox is checked when it next becomes idle. */
    final synchronized void retireIfIdle() {
        shut = shut || (!busy && retires());
    }

    private @Nullable T poll() {
        if (newest == null) {
            return null;
        }
        T oldest = requireNonNull(newest.following);
        if (--waiting == 0) {
            newest = null;
        } else {
            newest.following = oldest.following;
        }
        oldest.following = null;
        counted(-1);
        return oldest;
    }

    /** Returns the item that was taken last, or null if the mailbox is idle or shut. */
    final synchronized @Nullable T current() {
        return current;
    }

    final synchronized boolean isShut() {
        return shut;
    }

    /** Shuts the mailbox, and returns the current item and the waiting items. */
    final synchronized List<T> shut() {
        List<T> left = new ArrayList<>();
        if (current != null) {
            left.add(current);
        }
        for (T item = poll(); item != null; item = poll()) {
            left.add(item);
        }
        current = null;
        shut = true;
        return left;
    }
}
