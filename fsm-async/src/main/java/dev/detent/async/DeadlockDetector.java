package dev.detent.async;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tracks instances that wait for each other's calls, so that such a wait ends or fails, but never hangs. */
final class DeadlockDetector {
    private static final int MAX_CHAIN_LENGTH = 1_000;
    private static final long MILLIS_BETWEEN_HELPING = 5;

    private DeadlockDetector() {}

    /**
     * Records that the waiter's step waits for the call. The record is written before those of other cells are read, so
     * that if several instances close a cycle at the same time, at least one of them sees the cycle.
     *
     * @return false if the wait could never end
     */
    static boolean begin(InstanceCell<?, ?, ?> waiter, ReplyFuture<?> call) {
        waiter.awaitedCall = call;
        return !chain(call).contains(waiter);
    }

    /**
     * Blocks until the call is done, if this thread is taking a turn in the call's runtime; otherwise returns at once.
     * While it waits, the thread takes the turns that the call depends on, because every other thread of the executor
     * may be blocked too.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Counting down cannot fail.
    static void helpUntilDone(ReplyFuture<?> call) throws InterruptedException {
        InstanceCell<?, ?, ?> addressee = call.blockedBy();
        InstanceCell<?, ?, ?> waiter = addressee == null ? null : addressee.core.dispatcher.current();
        if (waiter == null) {
            return;
        }
        Dispatcher dispatcher = waiter.core.dispatcher;
        CountDownLatch done = new CountDownLatch(1);
        call.whenComplete((result, failure) -> done.countDown());
        waiter.awaitedCall = call;
        try {
            do {
                List<InstanceCell<?, ?, ?>> chain = chain(call);
                if (chain.stream().anyMatch(dispatcher::isOnCurrentThread)) {
                    throw deadlockFailure(waiter);
                }
                if (!chain.isEmpty()) {
                    dispatcher.help(chain.get(chain.size() - 1), call);
                }
            } while (!done.await(MILLIS_BETWEEN_HELPING, TimeUnit.MILLISECONDS));
        } finally {
            waiter.awaitedCall = null;
        }
    }

    /** Returns the cell that the call waits for, then the cell that this cell's step waits for, and so on. */
    private static List<InstanceCell<?, ?, ?>> chain(ReplyFuture<?> first) {
        List<InstanceCell<?, ?, ?>> chain = new ArrayList<>();
        for (InstanceCell<?, ?, ?> cell = first.blockedBy(); cell != null && chain.size() < MAX_CHAIN_LENGTH; ) {
            chain.add(cell);
            ReplyFuture<?> next = cell.awaitedCall;
            cell = next == null ? null : next.blockedBy();
        }
        return chain;
    }

    static IllegalStateException deadlockFailure(InstanceCell<?, ?, ?> waiter) {
        return new IllegalStateException(quote(waiter.id) + " waits for a call that cannot run until the wait ends."
                + " Send without waiting for the future; or, for an action's own instance, use call.raise(event)");
    }
}
