package dev.detent.async;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Outcome;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The calls that wait for one instance to reach a state: at most as many as its mailbox holds. */
final class StateWaiters<S, E, C> {
    private final Queue<Envelope.StateWait<S, E, C>> waiting = new ConcurrentLinkedQueue<>();

    void add(InstanceCell<S, E, C> cell, Envelope.StateWait<S, E, C> watch) {
        if (settle(cell, watch, null)) {
            return;
        }
        waiting.removeIf(earlier -> earlier.reply.isDone());
        if (waiting.size() < cell.core.capacity) {
            waiting.add(watch);
        } else {
            watch.reply.completeExceptionally(cell.core.undelivered(UndeliveredException.Why.MAILBOX_FULL, cell.id));
        }
    }

    /** Answers those that can be answered after a call, and drops those given up. Returns whether any still wait. */
    boolean update(InstanceCell<S, E, C> cell, @Nullable Outcome<S, E> outcome) {
        waiting.removeIf(watch -> watch.reply.isDone() || settle(cell, watch, outcome));
        return !waiting.isEmpty();
    }

    void failAll(Throwable failure) {
        for (Envelope.StateWait<S, E, C> watch = waiting.poll(); watch != null; watch = waiting.poll()) {
            watch.reply.completeExceptionally(failure);
        }
    }

    private boolean settle(
            InstanceCell<S, E, C> cell, Envelope.StateWait<S, E, C> watch, @Nullable Outcome<S, E> outcome) {
        if (!cell.hasInstance()) {
            watch.reply.completeExceptionally(cell.core.undelivered(UndeliveredException.Why.UNKNOWN_ID, cell.id));
        } else if (cell.instance().hasReached(watch.state, outcome)) {
            watch.reply.complete(null);
        } else if (cell.instance().isDone()) {
            watch.reply.completeExceptionally(new IllegalStateException(quote(cell.id) + " has finished in "
                    + cell.instance().state() + ", so it cannot reach " + watch.state));
        }
        return watch.reply.isDone();
    }
}
