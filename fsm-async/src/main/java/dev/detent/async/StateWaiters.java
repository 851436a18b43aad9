package dev.detent.async;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Outcome;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The calls that wait for one instance to reach a state. Their number is limited to the mailbox's capacity. */
final class StateWaiters<S, E, C> {
    private final Queue<Envelope.StateWait<S, E, C>> waiting = new ConcurrentLinkedQueue<>();

    void add(InstanceCell<S, E, C> cell, Envelope.StateWait<S, E, C> waiter) {
        if (settle(cell, waiter, null)) {
            return;
        }
        waiting.removeIf(earlier -> earlier.reply.isDone());
        if (waiting.size() < cell.core.capacity) {
            waiting.add(waiter);
        } else {
            waiter.reply.completeExceptionally(cell.core.undelivered(UndeliveredException.Why.MAILBOX_FULL, cell.id));
        }
    }

    /**
     * Completes the waits that the instance's latest change decides, and drops those that their callers have cancelled.
     * Returns whether any call still waits.
     */
    boolean update(InstanceCell<S, E, C> cell, @Nullable Outcome<S, E> outcome) {
        waiting.removeIf(waiter -> waiter.reply.isDone() || settle(cell, waiter, outcome));
        return !waiting.isEmpty();
    }

    void failAll(Throwable failure) {
        for (Envelope.StateWait<S, E, C> waiter = waiting.poll(); waiter != null; waiter = waiting.poll()) {
            waiter.reply.completeExceptionally(failure);
        }
    }

    private boolean settle(
            InstanceCell<S, E, C> cell, Envelope.StateWait<S, E, C> waiter, @Nullable Outcome<S, E> outcome) {
        if (!cell.hasInstance()) {
            waiter.reply.completeExceptionally(cell.core.undelivered(UndeliveredException.Why.UNKNOWN_ID, cell.id));
        } else if (cell.instance().hasReached(waiter.state, outcome)) {
            waiter.reply.complete(null);
        } else if (cell.instance().isDone()) {
            waiter.reply.completeExceptionally(new IllegalStateException(quote(cell.id) + " has finished in "
                    + cell.instance().state() + ", so it cannot reach " + waiter.state));
        }
        return waiter.reply.isDone();
    }
}
