package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.Outcome;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.step.InstanceFactory;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.jdbc.HistoryEntry;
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
        return new StoreRequest<>(
                id,
                null,
                session -> session.create(factory -> factory.start(values))
                        .drive(new Command.Start<>(), step -> {})
                        .thenApply(finished -> (Outcome.Applied<S, E>)
                                requireNonNull(finished.orThrow().outcome())));
    }

    static <S, E, C> StoreRequest<S, E, C, Void> resume(String id, S state) {
        requireNonNull(state, "state");
        return importing(id, factory -> factory.resume(state));
    }

    static <S, E, C> StoreRequest<S, E, C, Void> restore(String id, String snapshot) {
        requireNonNull(snapshot, "snapshot");
        return importing(id, factory -> factory.restore(snapshot, id));
    }

    private static <S, E, C> StoreRequest<S, E, C, Void> importing(
            String id, Function<InstanceFactory<S>, RestingState> initialState) {
        return new StoreRequest<>(
                id,
                null,
                session -> session.create(initialState).commitWithoutStep(HistoryEntry.Kind.RESTORED, "(restore)"));
    }

    static <S, E, C> StoreRequest<S, E, C, Outcome<S, E>> event(
            String id, @Nullable String key, E event, @Nullable Object payload) {
        requireNonNull(event, "event");
        return new StoreRequest<>(id, key, session -> session.fire(event, payload));
    }

    static <S, E, C> StoreRequest<S, E, C, List<Outcome.Applied<S, E>>> advance(String id) {
        // The list outlives a retry, so that the result includes the steps that were committed before a conflict.
        List<Outcome.Applied<S, E>> steps = new ArrayList<>();
        return new StoreRequest<>(
                id,
                null,
                session -> session.loaded()
                        .drive(new Command.Advance<>(), steps::add)
                        .thenApply(Progress.Finished::orThrow)
                        .thenApply(finished -> List.copyOf(steps)));
    }

    static <S, E, C, R> StoreRequest<S, E, C, R> question(String id, Function<Interpreter<S, E, C>, R> question) {
        return new StoreRequest<>(id, null, false, session -> completedFuture(question.apply(session.instance())));
    }
}
