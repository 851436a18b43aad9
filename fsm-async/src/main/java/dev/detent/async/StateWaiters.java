package dev.detent.async;

import dev.detent.Outcome;
import dev.detent.internal.driver.StateWaiter;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The calls that wait for one instance to reach a state. Their number is limited to the mailbox's capacity. */
final class StateWaiters<S, E, C> {
    private final Queue<StateWaiter<S>> waiting = new ConcurrentLinkedQueue<>();

    void add(InstanceCell<S, E, C> cell, StateWaiter<S> waiter) {
        if (settle(cell, waiter, null)) {
            return;
        }
        waiting.removeIf(earlier -> earlier.reply().isDone());
        if (waiting.size() < cell.core.capacity) {
            waiting.add(waiter);
        } else {
            waiter.reply().completeExceptionally(cell.core.undelivered(UndeliveredException.Why.MAILBOX_FULL, cell.id));
        }
    }

    /**
     * Completes the waits that the instance's latest change decides, and drops those that their callers have cancelled.
     * Returns whether any call still waits.
     */
    boolean update(InstanceCell<S, E, C> cell, @Nullable Outcome<S, E> outcome) {
        waiting.removeIf(waiter -> waiter.reply().isDone() || settle(cell, waiter, outcome));
        return !waiting.isEmpty();
    }

    void failAll(Throwable failure) {
        for (StateWaiter<S> waiter = waiting.poll(); waiter != null; waiter = waiting.poll()) {
            waiter.reply().completeExceptionally(failure);
        }
    }

    private boolean settle(InstanceCell<S, E, C> cell, StateWaiter<S> waiter, @Nullable Outcome<S, E> outcome) {
        if (cell.hasInstance()) {
            return waiter.settle(cell.instance(), outcome);
        }
        waiter.reply().completeExceptionally(cell.core.undelivered(UndeliveredException.Why.UNKNOWN_ID, cell.id));
        return true;
    }
}
