package dev.detent.async;

import static dev.detent.internal.diagnostic.Words.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Follows instances that wait for each other's calls, so that such a wait ends, or fails, but does not hang. */
final class Waits {
    private static final int LONGEST_CHAIN = 1_000;
    private static final long MILLIS_BETWEEN_HELPING = 5;

    private Waits() {}

    /**
     * Records that the slot's step waits for the call. The record is written before others are read, so that of
     * instances that close a cycle together, one sees it.
     *
     * @return false if the wait could never end
     */
    static boolean begin(Slot<?, ?, ?> waiter, Reply<?> call) {
        waiter.awaitedCall = call;
        return !chain(call).contains(waiter);
    }

    /**
     * Returns once the call is done, if this thread is taking a turn of the call's runtime; else at once. Meanwhile the
     * thread takes the turns that the call depends on, as every other thread of the executor may be blocked too.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Counting down cannot fail.
    static void helpUntilDone(Reply<?> call) throws InterruptedException {
        Slot<?, ?, ?> addressee = call.blockedBy();
        Slot<?, ?, ?> waiter = addressee == null ? null : addressee.host.dispatcher.current();
        if (waiter == null) {
            return;
        }
        Dispatcher dispatcher = waiter.host.dispatcher;
        CountDownLatch done = new CountDownLatch(1);
        call.whenComplete((result, failure) -> done.countDown());
        waiter.awaitedCall = call;
        try {
            do {
                List<Slot<?, ?, ?>> chain = chain(call);
                if (chain.stream().anyMatch(dispatcher::holds)) {
                    throw endless(waiter);
                }
                if (!chain.isEmpty()) {
                    dispatcher.help(chain.get(chain.size() - 1), call);
                }
            } while (!done.await(MILLIS_BETWEEN_HELPING, TimeUnit.MILLISECONDS));
        } finally {
            waiter.awaitedCall = null;
        }
    }

    /** The slot that the call waits for, the slot that that one waits for, and so on. */
    private static List<Slot<?, ?, ?>> chain(Reply<?> first) {
        List<Slot<?, ?, ?>> chain = new ArrayList<>();
        for (Slot<?, ?, ?> slot = first.blockedBy(); slot != null && chain.size() < LONGEST_CHAIN; ) {
            chain.add(slot);
            Reply<?> next = slot.awaitedCall;
            slot = next == null ? null : next.blockedBy();
        }
        return chain;
    }

    static IllegalStateException endless(Slot<?, ?, ?> waiter) {
        return new IllegalStateException(quote(waiter.id) + " waits for a call that cannot run until the wait ends."
                + " Send without waiting for the future; or, for an action's own instance, use call.raise(event)");
    }
}
