package dev.detent.async;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Outcome;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The calls that wait for one instance to reach a state: at most as many as its mailbox holds. */
final class Watches<S, E, C> {
    private final Queue<Letter.Watch<S, E, C>> waiting = new ConcurrentLinkedQueue<>();

    void add(Slot<S, E, C> slot, Letter.Watch<S, E, C> watch) {
        if (settle(slot, watch, null)) {
            return;
        }
        waiting.removeIf(earlier -> earlier.reply.isDone());
        if (waiting.size() < slot.host.capacity) {
            waiting.add(watch);
        } else {
            watch.reply.completeExceptionally(slot.host.undelivered(UndeliveredException.Why.MAILBOX_FULL, slot.id));
        }
    }

    /** Answers those that can be answered after a call, and drops those given up. Returns whether any still wait. */
    boolean update(Slot<S, E, C> slot, @Nullable Outcome<S, E> outcome) {
        waiting.removeIf(watch -> watch.reply.isDone() || settle(slot, watch, outcome));
        return !waiting.isEmpty();
    }

    void failAll(Throwable failure) {
        for (Letter.Watch<S, E, C> watch = waiting.poll(); watch != null; watch = waiting.poll()) {
            watch.reply.completeExceptionally(failure);
        }
    }

    private boolean settle(Slot<S, E, C> slot, Letter.Watch<S, E, C> watch, @Nullable Outcome<S, E> outcome) {
        if (!slot.holdsInstance()) {
            watch.reply.completeExceptionally(slot.host.undelivered(UndeliveredException.Why.UNKNOWN_ID, slot.id));
        } else if (slot.instance().hasReached(watch.state, outcome)) {
            watch.reply.complete(null);
        } else if (slot.instance().isDone()) {
            watch.reply.completeExceptionally(new IllegalStateException(quote(slot.id) + " has finished in "
                    + slot.instance().state() + ", so it cannot reach " + watch.state));
        }
        return watch.reply.isDone();
    }
}
