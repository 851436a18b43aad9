package dev.detent.async;

import dev.detent.Instance;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds instances of one workflow in memory, by id. Calls for one id run one at a time, in the order in which they were
 * made; different ids run in parallel. Thread-safe.
 *
 * <pre>{@code
 * try (var runtime = AsyncRuntime.builder(orders).executor(executor).contexts(repository::find).build()) {
 *     runtime.start("order-17");
 *     runtime.send("order-17", PAY).thenAccept(outcome -> log.info("{}", outcome));
 * }
 * }</pre>
 *
 * <p>Every future completes. It fails with {@link StepFailedException} if its step does, is cancelled if an action's
 * future is, and fails with {@link UndeliveredException} if the call did not reach an instance. Cancelling it does not
 * take the call back. Futures complete on the executor, in order for each id, so their callbacks should not block.
 */
public interface AsyncRuntime<S, E, C> extends AutoCloseable {
    /** Begins a runtime that holds its instances in memory. */
    static <S, E, C> Builder<S, E, C> builder(Workflow<S, E, C> workflow) {
        return new RuntimeBuilder<>(workflow);
    }

    /** Starts an instance with the context that the loader gives. Events may be sent at once, and wait their turn. */
    CompletableFuture<Outcome.Applied<S, E>> start(String id);

    /** Starts an instance with this context. */
    CompletableFuture<Outcome.Applied<S, E>> start(String id, C context);

    /** Starts an instance with values for its {@code data} fields, and the context that the loader gives. */
    CompletableFuture<Outcome.Applied<S, E>> startWith(String id, Map<String, ?> data);

    /** Starts an instance with values for its {@code data} fields, and this context. */
    CompletableFuture<Outcome.Applied<S, E>> startWith(String id, Map<String, ?> data, C context);

    /** Takes up an instance from its stored state, with the context that the loader gives. No action runs. */
    CompletableFuture<Void> resume(String id, S state);

    /** Takes up an instance from its stored state, with this context. */
    CompletableFuture<Void> resume(String id, S state, C context);

    /**
     * Takes up an instance from its snapshot, with the context that the loader gives. No action runs; timers and tasks
     * go on from where they were.
     */
    CompletableFuture<Void> restore(String id, String snapshot);

    /** Takes up an instance from its snapshot, with this context. */
    CompletableFuture<Void> restore(String id, String snapshot, C context);

    /** As {@link Instance#fire(Object)}, but it does not wait for tasks. A refusal is an outcome, not a failure. */
    CompletableFuture<Outcome<S, E>> send(String id, E event);

    /** Sends an event with a payload, which is not copied. */
    CompletableFuture<Outcome<S, E>> send(String id, E event, @Nullable Object payload);

    /** As {@link Instance#advance()}, but it does not wait for tasks. Timers fire without it. */
    CompletableFuture<List<Outcome.Applied<S, E>>> advance(String id);

    /** The active states, once the calls made before this one have run. */
    CompletableFuture<List<S>> states(String id);

    /** As {@link Instance#data()}. */
    CompletableFuture<Map<String, Object>> data(String id);

    /** As {@link Instance#options()}. */
    CompletableFuture<List<Option<E>>> options(String id);

    /** As {@link Instance#snapshot()}. */
    CompletableFuture<String> snapshot(String id);

    /**
     * Completes if the instance is in the state once the calls made before this one have run, or else when a later step
     * enters it. Fails with {@link IllegalStateException} if the instance finishes elsewhere.
     */
    CompletableFuture<Void> reaches(String id, S state);

    /** Lets go of an instance, finished or not, and gives its snapshot. The id is then free. */
    CompletableFuture<String> evict(String id);

    /** The number of ids held. */
    int size();

    /**
     * Refuses new calls and fires no more timers. Waits for the calls already made, those that their steps make and the
     * attempts that are running, and after the close time-out fails what is left. Called from an action or from a
     * future's callback, it returns at once and the rest goes on behind it.
     */
    @Override
    void close();

    /** The settings of a runtime. Not thread-safe. */
    interface Builder<S, E, C> {
        /**
         * Sets where steps run. The runtime never shuts it down. By default the runtime has its own pool, with a daemon
         * thread for each processor; actions that block need a larger one, or virtual threads.
         */
        Builder<S, E, C> executor(Executor executor);

        /**
         * Sets where tasks are called. The runtime never shuts it down. By default it has its own pool of up to 64
         * daemon threads, so that tasks that block do not hold up steps.
         */
        Builder<S, E, C> taskExecutor(Executor executor);

        /** Sets the loader of an id's context. It runs once for an instance, on the executor. */
        Builder<S, E, C> contexts(Function<String, ? extends C> loader);

        /** Sets how many calls may wait for one id, beside the one that is running; 1,000 by default. */
        Builder<S, E, C> mailboxCapacity(int capacity);

        /** Fails a step whose async action has not ended in this time. By default it waits until the runtime closes. */
        Builder<S, E, C> actionTimeout(Duration timeout);

        /** Sets how long {@link AsyncRuntime#close()} waits; 30 seconds by default. */
        Builder<S, E, C> closeTimeout(Duration timeout);

        /**
         * Sets how many finished instances the runtime keeps; 10,000 by default. A kept instance answers questions and
         * refuses events. Past this number, the runtime evicts the finished instance that was called longest ago, once
         * its mailbox is empty. An instance that has not finished is never evicted this way.
         */
        Builder<S, E, C> keepFinished(int count);

        /** Evicts each instance once it is done and its mailbox is empty, as {@code keepFinished(0)} does. */
        Builder<S, E, C> evictFinished();

        AsyncRuntime<S, E, C> build();
    }
}
