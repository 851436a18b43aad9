package dev.detent.internal.store;

import dev.detent.internal.repository.InstanceRepository;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a call runs with: the repository that loads and writes its instance, its executor, and its context loader. */
record CallEnvironment<C>(
        InstanceRepository repository, Executor executor, Function<String, ? extends @Nullable C> contexts) {
    CallEnvironment<C> withContext(C context) {
        return new CallEnvironment<>(repository, executor, id -> context);
    }
}
