package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.SendOptions;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RestoredFamilies;
import dev.detent.internal.repository.RecentRows;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.sql.WorkTable;
import dev.detent.internal.step.Interpreter;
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
 * @param loading how the call gets its instance
 * @param spanName the name of the call's span, if it has one
 * @param trace the headers of the step that has scheduled the call's work, which are none for a caller's call
 * @param script what the call does with the loaded instance; it runs again from the start after a conflict
 */
record StoreRequest<S, E, C, R>(
        String id,
        @Nullable String key,
        LockPolicy lockPolicy,
        Loading loading,
        @Nullable String spanName,
        Map<String, String> trace,
        Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
    /** How a call gets its instance. */
    enum Loading {
        /** The call reads the instance. */
        STORED,
        /** The call makes the instance, and so expects to find none. */
        FOR_START,
        /** The call records the result of an attempt, and may begin from one of the {@link RecentRows}. */
        RECENT_OR_STORED
    }

    /** What a call does if its instance is locked. */
    enum LockPolicy {
        /** The call only reads, so a lock does not concern it. */
        IGNORE,
        /** The call waits, for up to the lock time-out. */
        WAIT,
        /** The call is a worker's, and gives up at once unless it has run an action. */
        SKIP,
        /** The call carries the result of a task, and waits for as long as it takes. */
        PERSIST
    }

    StoreRequest {
        SqlText.name("the id", id);
        if (key != null) {
            SqlText.name("the idempotency key", key);
        }
    }

    StoreRequest(
            String id,
            @Nullable String key,
            LockPolicy lockPolicy,
            Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        this(id, key, lockPolicy, Loading.STORED, null, Map.of(), script);
    }

    private static <S, E, C, R> StoreRequest<S, E, C, R> creation(
            String id, Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        return new StoreRequest<>(id, null, LockPolicy.WAIT, Loading.FOR_START, "(start)", Map.of(), script);
    }

    private static <S, E, C, R> StoreRequest<S, E, C, R> change(
            String id, String spanName, Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        return new StoreRequest<>(id, null, LockPolicy.WAIT, Loading.STORED, spanName, Map.of(), script);
    }

    /** Returns the request of a worker for an item that it has claimed. */
    static <S, E, C, R> StoreRequest<S, E, C, R> ofWorker(
            WorkTable.Claim claim,
            @Nullable String spanName,
            LockPolicy lockPolicy,
            Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        Loading loading = lockPolicy == LockPolicy.PERSIST ? Loading.RECENT_OR_STORED : Loading.STORED;
        return new StoreRequest<>(claim.workItem().id(), null, lockPolicy, loading, spanName, claim.trace(), script);
    }

    static <S, E, C> StoreRequest<S, E, C, Outcome.Applied<S, E>> start(
            StoreCore<S, E, C> core, String id, Map<String, ?> data) {
        String actor = core.currentActor().orElse(null);
        Map<String, ?> values = new HashMap<>(data);
        return creation(
                id,
                session -> session.create(factory -> factory.start(values))
                        .start(actor)
                        .thenApply(finished -> (Outcome.Applied<S, E>)
                                requireNonNull(finished.orThrow().outcome())));
    }

    static <S, E, C> StoreRequest<S, E, C, Void> resume(String id, S state) {
        requireNonNull(state, "state");
        return creation(
                id,
                session ->
                        session.create(factory -> factory.resume(state)).commits.commitImport());
    }

    static <S, E, C> StoreRequest<S, E, C, Void> restore(String id, String snapshot) {
        requireNonNull(snapshot, "snapshot");
        return creation(
                id,
                session -> session.create(factory ->
                                RestoredFamilies.requireNoFamily(factory.restore(snapshot, id, Map.of()), snapshot))
                        .commits
                        .commitImport());
    }

    static <S, E, C> StoreRequest<S, E, C, Outcome<S, E>> event(
            StoreCore<S, E, C> core, String id, E event, @Nullable Object payload, SendOptions given) {
        SendOptions options = requireNonNull(given, "options")
                .actor()
                .map(actor -> SqlText.name("the actor", actor))
                .or(core::currentActor)
                .map(given::withActor)
                .orElse(given);
        Command.Send<E> send = new Command.Send<>(requireNonNull(event, "event"), payload, options);
        // A span's name becomes a meter's tag, so a caller's own text must not reach it.
        int number = core.linked.numberOf(event);
        String spanName = number < 0 ? "(unknown)" : core.table.events().get(number);
        return new StoreRequest<>(
                id,
                options.key().orElse(null),
                LockPolicy.WAIT,
                Loading.STORED,
                spanName,
                Map.of(),
                session -> session.fire(send));
    }

    static <S, E, C> StoreRequest<S, E, C, List<Outcome.Applied<S, E>>> advance(String id) {
        // The list outlives a retry, so that the result includes the steps that were committed before a conflict.
        List<Outcome.Applied<S, E>> steps = new ArrayList<>();
        return change(
                id,
                "(advance)",
                session -> session.loaded()
                        .drive(new Command.Advance<>(), steps::add)
                        .thenApply(Progress.Finished::orThrow)
                        .thenApply(finished -> List.copyOf(steps)));
    }

    /** Queues the instance's parked tasks again, and gives their number. */
    static <S, E, C> StoreRequest<S, E, C, Integer> retryParkedTasks(String id, HistoryRow.Cause cause) {
        return change(id, cause.trigger(), session -> session.loaded().retryParkedTasks(cause));
    }

    /** Adds an entry to the journal, and changes nothing else. */
    static <S, E, C> StoreRequest<S, E, C, Void> note(String id, HistoryEntry.Kind kind, HistoryRow.Cause cause) {
        return change(
                id,
                cause.trigger(),
                session -> session.note(kind, cause, session.row().isPaused(), List.of()));
    }

    static <S, E, C> StoreRequest<S, E, C, List<Option<E>>> options(String id, @Nullable Object payload) {
        return new StoreRequest<>(id, null, LockPolicy.IGNORE, session -> completedFuture(session.options(payload)));
    }

    static <S, E, C, R> StoreRequest<S, E, C, R> question(String id, Function<Interpreter<S, E, C>, R> question) {
        return new StoreRequest<>(
                id, null, LockPolicy.IGNORE, session -> completedFuture(question.apply(session.instance())));
    }

    boolean mayWrite() {
        return lockPolicy != LockPolicy.IGNORE;
    }
}
