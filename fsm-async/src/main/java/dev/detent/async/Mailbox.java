package dev.detent.async;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue whose items are handled by one thread at a time, though no thread belongs to it. Whoever posts to an
 * idle mailbox must see that it gets a turn; it then stays busy until {@link #next()} finds it empty. An idle mailbox
 * keeps no queue, and a shut one takes nothing more.
 *
 * <p>The lock is held for a few field writes, and never while a user's code runs.
 */
abstract class Mailbox<T> {
    enum Admission {
        /** Queued, and the mailbox was idle. */
        FIRST,
        QUEUED,
        FULL,
        SHUT
    }

    /** Null when idle. */
    private @Nullable Queue<T> waiting;

    private @Nullable T current;
    private boolean shut;

    /** Called under the lock as the mailbox falls idle. Returns whether it is needed no more, and is to be shut. */
    abstract boolean retires();

    /** Whether an item that was taken has been dealt with, though {@link #next()} has not been called yet. */
    abstract boolean isOver(T item);

    /** Called under the lock with each change in the number of waiting items. */
    abstract void counted(int change);

    final synchronized Admission post(T item, int capacity) {
        if (shut) {
            return Admission.SHUT;
        }
        boolean first = waiting == null;
        if (waiting == null) {
            waiting = new ArrayDeque<>(2);
        } else if (waiting.size() - (current == null || isOver(current) ? 1 : 0) >= capacity) {
            // The item that is about to be taken counts as running.
            return Admission.FULL;
        }
        waiting.add(item);
        counted(1);
        return first ? Admission.FIRST : Admission.QUEUED;
    }

    /** Ends the current item and takes the next. After null, the caller no longer has the turn. */
    final synchronized @Nullable T next() {
        current = waiting == null ? null : waiting.poll();
        if (current == null) {
            waiting = null;
            shut = shut || retires();
        } else {
            counted(-1);
        }
        return current;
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
        if (waiting != null) {
            left.addAll(waiting);
            counted(-waiting.size());
        }
        current = null;
        waiting = null;
        shut = true;
        return left;
    }
}
