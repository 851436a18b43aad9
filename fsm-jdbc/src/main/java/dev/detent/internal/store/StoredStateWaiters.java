package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Outcome;
import dev.detent.internal.step.Interpreter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls that wait for an instance to reach a state. Thread-safe. */
final class StoredStateWaiters<S, E, C> {
    record Waiter<S>(String id, S state, CompletableFuture<Void> reply) {
        /**
         * Completes the wait if the instance is in the state, or fails it if the instance has finished elsewhere. The
         * caller must know that the instance has not passed through the state meanwhile.
         */
        void settleAt(Interpreter<S, ?, ?> instance) {
            if (instance.isIn(state)) {
                reply.complete(null);
            } else if (instance.isDone()) {
                reply.completeExceptionally(new IllegalStateException(
                        quote(id) + " has finished in " + instance.state() + ", so it cannot reach " + state));
            }
        }
    }

    /** The waiters of each id. The lists are immutable. */
    private final Map<String, List<Waiter<S>>> waiting = new ConcurrentHashMap<>();

    /** Adds a waiter, or returns false if the id has too many. Must be called from the id's running call. */
    @SuppressWarnings("FutureReturnValueIgnored") // Forgetting cannot fail.
    boolean add(Waiter<S> watch, Interpreter<S, E, C> instance, int capacity) {
        if (waiting.getOrDefault(watch.id(), List.of()).size() >= capacity) {
            return false;
        }
        waiting.merge(
                watch.id(),
                List.of(watch),
                (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
        watch.reply()
                .whenComplete((reached, failure) -> waiting.computeIfPresent(watch.id(), (id, all) -> {
                    List<Waiter<S>> others =
                            all.stream().filter(other -> !other.equals(watch)).toList();
                    return others.isEmpty() ? null : others;
                }));
        watch.settleAt(instance);
        return true;
    }

    /**
     * Completes the waits for the states that a commit of this node has reached. No wait is failed here, because
     * another node may have taken the instance through the awaited state.
     */
    void update(Interpreter<S, E, C> instance, @Nullable Outcome<S, E> outcome) {
        for (Waiter<S> watch : waiting.getOrDefault(instance.id(), List.of())) {
            if (instance.hasReached(watch.state(), outcome)) {
                watch.reply().complete(null);
            }
        }
    }

    void failAll(Function<String, Throwable> failureOf) {
        waiting.values().stream()
                .flatMap(List::stream)
                .forEach(watch -> watch.reply().completeExceptionally(failureOf.apply(watch.id())));
    }
}
