package dev.detent.async;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue whose items are handled by one thread at a time, though no thread belongs to it. Whoever posts to an
 * idle mailbox must see that it gets a turn; it then stays busy until {@link #next()} finds it empty. A shut one takes
 * nothing more.
 *
 * <p>The lock is held for a few field writes, and never while a user's code runs.
 */
abstract class Mailbox<T extends Mailbox.Item<T>> {
    /** Items are their own links, so that posting allocates nothing. */
    abstract static class Item<T> {
        @Nullable
        T following;
    }

    enum Admission {
        /** Queued, and the mailbox was idle. */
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

    /** Called under the lock while the mailbox is idle. Returns whether it is needed no more, and is to be shut. */
    abstract boolean retires();

    /** Whether an item that was taken has been dealt with, though {@link #next()} has not been called yet. */
    abstract boolean isOver(T item);

    /** Called under the lock with each change in the number of waiting items. */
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

    /** Ends the current item and takes the next. After null, the caller no longer has the turn. */
    final synchronized @Nullable T next() {
        current = poll();
        if (current == null) {
            busy = false;
            shut = shut || retires();
        }
        return current;
    }

    /** Asks an idle mailbox again whether it retires. A busy mailbox is asked when it next falls idle. */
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

    /** The item that was taken last; null once the mailbox is shut. */
    final synchronized @Nullable T current() {
        return current;
    }

    final synchronized boolean isShut() {
        return shut;
    }

    /** Shuts the mailbox, and gives the current item and those that wait. */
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
