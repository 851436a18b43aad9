package dev.detent.internal.store;

import dev.detent.async.UndeliveredException;
import dev.detent.internal.threads.WakeSignal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Lets one node's calls for an id run one at a time, in the order in which they were made, so that they do not conflict
 * with each other. An id takes memory only while it has calls. Thread-safe.
 */
final class CallQueues {
    /** The head of each queue is running. A queue is touched only inside the map's atomic operations. */
    private final Map<String, Deque<StoreCall<?, ?, ?, ?>>> queues = new ConcurrentHashMap<>();

    private final WakeSignal emptied = new WakeSignal();
    private volatile boolean closing;
    private volatile boolean shut;

    /**
     * Posts a user's call. A store that is closing still accepts the calls that its own steps make, and those from the
     * steps of the engine's other stores that are closing.
     */
    void post(StoreCall<?, ?, ?, ?> call, int capacity) {
        if (refuses(call)) {
            call.cutOff();
        } else {
            admit(call, capacity, Deque::addLast);
        }
    }

    /** Returns whether a user's call comes too late, by the rule of {@link #post}. */
    boolean refuses(StoreCall<?, ?, ?, ?> call) {
        return closing
                && !StoreCall.isWithin(
                        running -> running.core.engine.equals(call.core.engine) && running.core.callQueues.isClosing());
    }

    /** Posts a call that can as well be made later. It fails at once if the id has another call. */
    void postIfIdle(StoreCall<?, ?, ?, ?> call) {
        admit(call, 0, Deque::addLast);
    }

    /** Posts a worker's call, which is accepted even if the id's queue is full. */
    void postInternal(StoreCall<?, ?, ?, ?> call) {
        admit(call, Integer.MAX_VALUE, Deque::addLast);
    }

    /** Posts a worker's call that takes over from the running call, and so goes ahead of those that are waiting. */
    void postNext(StoreCall<?, ?, ?, ?> call) {
        admit(call, Integer.MAX_VALUE, (queue, added) -> {
            Optional<StoreCall<?, ?, ?, ?>> running = Optional.ofNullable(queue.pollFirst());
            queue.addFirst(added);
            running.ifPresent(queue::addFirst);
        });
    }

    private void admit(
            StoreCall<?, ?, ?, ?> call,
            int capacity,
            BiConsumer<Deque<StoreCall<?, ?, ?, ?>>, StoreCall<?, ?, ?, ?>> add) {
        AtomicInteger ahead = new AtomicInteger();
        queues.compute(call.id, (id, known) -> {
            Deque<StoreCall<?, ?, ?, ?>> queue = known == null ? new ArrayDeque<>(2) : known;
            ahead.set(queue.size());
            if (queue.size() <= capacity) {
                add.accept(queue, call);
            }
            return queue;
        });
        // The flag is read after the call is queued, so that either closing finds this call, or this call sees the
        // flag.
        if (shut) {
            call.cutOff();
        }
        if (ahead.get() > capacity) {
            call.reply.completeExceptionally(call.core.undelivered(UndeliveredException.Why.MAILBOX_FULL, call.id));
        } else if (ahead.get() == 0) {
            call.begin(() -> next(call.id));
        }
    }

    private void next(String id) {
        AtomicReference<StoreCall<?, ?, ?, ?>> head = new AtomicReference<>();
        queues.computeIfPresent(id, (key, queue) -> {
            queue.remove();
            head.set(queue.peek());
            return queue.isEmpty() ? null : queue;
        });
        StoreCall<?, ?, ?, ?> call = head.get();
        if (call != null && !shut) {
            call.begin(() -> next(id));
        } else if (closing) {
            emptied.signal();
        }
    }

    /**
     * Removes and returns the calls that wait for the given one and pass the test. There are none unless the given call
     * is its id's running call.
     */
    List<StoreCall<?, ?, ?, ?>> removeCallsBehind(
            StoreCall<?, ?, ?, ?> running, Predicate<StoreCall<?, ?, ?, ?>> test) {
        List<StoreCall<?, ?, ?, ?>> behind = new ArrayList<>();
        queues.computeIfPresent(running.id, (id, queue) -> {
            if (running.equals(queue.peek())) {
                queue.stream().skip(1).filter(test).forEach(behind::add);
                queue.removeAll(Set.copyOf(behind));
            }
            return queue;
        });
        return behind;
    }

    int size() {
        return queues.size();
    }

    boolean isShut() {
        return shut;
    }

    boolean isClosing() {
        return closing;
    }

    void refuseNewCalls() {
        closing = true;
    }

    /** Returns whether calls are left that have not been cut off. */
    boolean hasCallsToDrain() {
        return !shut && !queues.isEmpty();
    }

    /**
     * Waits until no call is left, or until the deadline.
     *
     * @param deadline a value of {@link System#nanoTime()}
     */
    void drain(long deadline) throws InterruptedException {
        for (long seen = emptied.signalCount();
                hasCallsToDrain() && deadline - System.nanoTime() > 0;
                seen = emptied.signalCount()) {
            emptied.awaitAfter(seen, deadline - System.nanoTime());
        }
    }

    /** Fails the calls that are left, and returns a future of the end of those whose steps may have been committed. */
    CompletableFuture<Void> cutOffTheRest() {
        shut = true;
        List<StoreCall<?, ?, ?, ?>> left = new ArrayList<>();
        for (String id : queues.keySet()) {
            queues.computeIfPresent(id, (key, queue) -> {
                left.addAll(queue);
                return queue;
            });
        }
        left.forEach(StoreCall::cutOff);
        emptied.signal();
        return CompletableFuture.allOf(left.stream()
                .map(call -> call.reply.handle((answer, failure) -> call))
                .toArray(CompletableFuture<?>[]::new));
    }
}
