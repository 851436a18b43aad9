package dev.detent.internal.store;

import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a call runs: its way to the tables, its threads, and its source of contexts. */
record CallEnvironment<C>(
        InstanceRepository repository, Executor executor, Function<String, ? extends @Nullable C> contexts) {
    CallEnvironment<C> withContext(C context) {
        return new CallEnvironment<>(repository, executor, id -> context);
    }
}
