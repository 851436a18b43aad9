package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.Outcome;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.driver.Command;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.step.InstanceFactory;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.jdbc.HistoryEntry;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one try of a call has read from the database, and the operations that the call can do with it. */
final class InstanceSession<S, E, C> {
    private final StoreCall<S, E, C, ?> call;
    private final StoreCore<S, E, C> core;
    private final InstanceReader.Found found;
    private @Nullable LoadedInstance<S, E, C> loaded;

    InstanceSession(StoreCall<S, E, C, ?> call, InstanceReader.Found found) {
        this.call = call;
        this.found = found;
        core = call.core;
    }

    Interpreter<S, E, C> instance() {
        return loaded().instance;
    }

    /** Returns the instance as it is in the given snapshot, which may be an earlier one. */
    Interpreter<S, E, C> instanceAt(String snapshot) {
        return core.restoreInstance(call.id, snapshot, call.environment.contexts());
    }

    LoadedInstance<S, E, C> loaded() {
        if (loaded == null) {
            InstanceRow row =
                    found.row().orElseThrow(() -> core.undelivered(UndeliveredException.Why.UNKNOWN_ID, call.id));
            loaded = new LoadedInstance<>(call, instanceAt(row.snapshot()), row);
        }
        return loaded;
    }

    /** Makes an instance that is not stored yet. The id must be free. */
    LoadedInstance<S, E, C> create(Function<InstanceFactory<S>, RestingState> initialState) {
        if (found.row().isPresent()) {
            throw core.undelivered(UndeliveredException.Why.ID_IN_USE, call.id);
        }
        RestingState initial = initialState.apply(core.instanceFactory);
        C context = call.environment.contexts().apply(call.id);
        loaded = new LoadedInstance<>(call, new Interpreter<>(core.linked, call.id, context, initial), null);
        return loaded;
    }

    /** Returns the outcome that is stored under the call's idempotency key, or else takes the event. */
    CompletableFuture<Outcome<S, E>> fire(E event, @Nullable Object payload) {
        return found.firstOutcome()
                .map(first -> completedFuture(
                        core.outcomes.read(event, first, () -> instance().state())))
                .orElseGet(() -> loaded().drive(new Command.Send<>(event, payload), step -> {})
                        .thenApply(finished -> requireNonNull(finished.orThrow().outcome())));
    }

    /** Carries out a worker's command, and stores the instance even if loading it has only upgraded it. */
    CompletableFuture<Void> work(Command<E> command) {
        return loaded().drive(command, step -> {}).thenCompose(finished -> {
            finished.orThrow();
            return loaded().commitWithoutStep(HistoryEntry.Kind.LAPSED, "");
        });
    }
}
