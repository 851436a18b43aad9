package dev.detent.internal.store;

import dev.detent.async.UndeliveredException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Lets one node's calls for an id run one at a time, in the order in which they were made, so that they do not conflict
 * with each other. An id takes memory only while it has calls. Thread-safe.
 */
final class CallQueues {
    /** The head of each queue is running. A queue is touched only inside the map's atomic operations. */
    private final Map<String, Queue<StoreCall<?, ?, ?, ?>>> queues = new ConcurrentHashMap<>();

    private final WakeSignal emptied = new WakeSignal();
    private volatile boolean closing;
    private volatile boolean shut;

    /** Posts a user's call. While it drains, the store still takes those that its own steps make. */
    void post(StoreCall<?, ?, ?, ?> turn, int capacity) {
        if (closing && !StoreCall.isWithin(running -> running.engine.equals(turn.engine))) {
            turn.cutOff();
        } else {
            admit(turn, capacity);
        }
    }

    /** Posts a worker's call, which no full mailbox may refuse. */
    void postOwn(StoreCall<?, ?, ?, ?> turn) {
        admit(turn, Integer.MAX_VALUE);
    }

    private void admit(StoreCall<?, ?, ?, ?> turn, int capacity) {
        AtomicInteger ahead = new AtomicInteger();
        queues.compute(turn.id, (id, known) -> {
            Queue<StoreCall<?, ?, ?, ?>> queue = known == null ? new ArrayDeque<>(2) : known;
            ahead.set(queue.size());
            if (queue.size() <= capacity) {
                queue.add(turn);
            }
            return queue;
        });
        // Read after the posting, so that closing either finds this call or is seen by it.
        if (shut) {
            turn.cutOff();
        }
        if (ahead.get() > capacity) {
            turn.reply.completeExceptionally(turn.engine.undelivered(UndeliveredException.Why.MAILBOX_FULL, turn.id));
        } else if (ahead.get() == 0) {
            turn.begin(() -> next(turn.id));
        }
    }

    private void next(String id) {
        AtomicReference<StoreCall<?, ?, ?, ?>> head = new AtomicReference<>();
        queues.computeIfPresent(id, (key, queue) -> {
            queue.remove();
            head.set(queue.peek());
            return queue.isEmpty() ? null : queue;
        });
        StoreCall<?, ?, ?, ?> turn = head.get();
        if (turn != null && !shut) {
            turn.begin(() -> next(id));
        } else if (closing) {
            emptied.ring();
        }
    }

    /** Removes and returns the calls that wait for the given one. There are none unless it is its id's running call. */
    List<StoreCall<?, ?, ?, ?>> removeCallsBehind(StoreCall<?, ?, ?, ?> running) {
        List<StoreCall<?, ?, ?, ?>> behind = new ArrayList<>();
        queues.computeIfPresent(running.id, (id, queue) -> {
            if (running.equals(queue.peek())) {
                queue.remove();
                behind.addAll(queue);
                queue.clear();
                queue.add(running);
            }
            return queue;
        });
        return behind;
    }

    int size() {
        return queues.size();
    }

    boolean isClosing() {
        return closing;
    }

    void refuseNewCalls() {
        closing = true;
    }

    /** @param deadline on {@link System#nanoTime()} */
    void drain(long deadline) throws InterruptedException {
        for (long heard = emptied.rings();
                !queues.isEmpty() && deadline - System.nanoTime() > 0;
                heard = emptied.rings()) {
            emptied.awaitAfter(heard, deadline - System.nanoTime());
        }
    }

    void cutOffTheRest() {
        shut = true;
        List<StoreCall<?, ?, ?, ?>> left = new ArrayList<>();
        for (String id : queues.keySet()) {
            queues.computeIfPresent(id, (key, queue) -> {
                left.addAll(queue);
                return queue;
            });
        }
        left.forEach(StoreCall::cutOff);
    }
}
