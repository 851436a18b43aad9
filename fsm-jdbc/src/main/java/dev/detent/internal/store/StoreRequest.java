package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.Outcome;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.step.Interpreter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a call asks for, whether the call is blocking, async or a worker's.
 *
 * @param key the call's idempotency key, if it has one
 * @param mayWrite false for a call that only reads
 * @param script what the call does with the loaded instance; it runs again from the start after a conflict
 */
record StoreRequest<S, E, C, R>(
        String id,
        @Nullable String key,
        boolean mayWrite,
        Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
    StoreRequest {
        SqlText.name("the id", id);
        if (key != null) {
            SqlText.name("the idempotency key", key);
        }
    }

    StoreRequest(String id, @Nullable String key, Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        this(id, key, true, script);
    }

    static <S, E, C> StoreRequest<S, E, C, Outcome.Applied<S, E>> start(String id, Map<String, ?> data) {
        Map<String, ?> values = new HashMap<>(data);
        return new StoreRequest<>(id, null, session -> session.start(values));
    }

    static <S, E, C> StoreRequest<S, E, C, Void> resume(String id, S state) {
        requireNonNull(state, "state");
        return new StoreRequest<>(id, null, session -> session.importInstance(factory -> factory.resume(state)));
    }

    static <S, E, C> StoreRequest<S, E, C, Void> restore(String id, String snapshot) {
        requireNonNull(snapshot, "snapshot");
        return new StoreRequest<>(
                id, null, session -> session.importInstance(factory -> factory.restore(snapshot, id)));
    }

    static <S, E, C> StoreRequest<S, E, C, Outcome<S, E>> event(
            String id, @Nullable String key, E event, @Nullable Object payload) {
        requireNonNull(event, "event");
        return new StoreRequest<>(id, key, session -> session.fire(key, event, payload));
    }

    static <S, E, C> StoreRequest<S, E, C, List<Outcome.Applied<S, E>>> advance(String id) {
        // The list outlives a retry, so that the result includes the steps that were committed before a conflict.
        List<Outcome.Applied<S, E>> steps = new ArrayList<>();
        return new StoreRequest<>(
                id, null, session -> session.advance(steps::add).thenApply(done -> List.copyOf(steps)));
    }

    static <S, E, C, R> StoreRequest<S, E, C, R> question(String id, Function<Interpreter<S, E, C>, R> question) {
        return new StoreRequest<>(id, null, false, session -> completedFuture(question.apply(session.instance())));
    }
}
