package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.step.AsyncActionCall;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An instance in memory, with the stored baseline from which its next write is worked out. */
@SuppressWarnings("FutureReturnValueIgnored") // Ending a wait cannot fail.
final class LoadedInstance<S, E, C> {
    final Interpreter<S, E, C> instance;
    private final StoreCall<S, E, C, ?> call;
    private final StoreCore<S, E, C> core;
    private StoredBaseline baseline;

    /**
     * Pairs an instance with the row from which it was loaded.
     *
     * @param row null for an instance that is not stored yet
     */
    LoadedInstance(StoreCall<S, E, C, ?> call, Interpreter<S, E, C> instance, @Nullable InstanceRow row) {
        this.call = call;
        this.instance = instance;
        core = call.core;
        baseline = StoredBaseline.ofLoaded(instance, row, core.table);
        baseline.enteredAt(instance.stateName()).ifPresent(instance::setEnteredAt);
    }

    /**
     * Runs a step to its end, waiting for any async actions, and returns its outcome. A step that fails has nothing to
     * commit, so the failure is reported at once.
     */
    CompletableFuture<Optional<Outcome<S, E>>> step(
            Supplier<@Nullable Outcome<S, E>> step, Consumer<Throwable> failed) {
        call.beginStep();
        Outcome<S, E> outcome;
        try {
            outcome = step.get();
        } catch (StepFailedException | Error failure) {
            failed.accept(failure);
            return failedFuture(failure);
        }
        AsyncActionCall<S, E, C> awaited = instance.suspension();
        return awaited == null
                ? completedFuture(Optional.ofNullable(outcome))
                : endOf(awaited).thenComposeAsync(ended -> step(instance::resume, failed), call);
    }

    private CompletableFuture<Void> endOf(AsyncActionCall<S, E, C> suspension) {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        suspension.onEnd(() -> ended.complete(null));
        Duration timeout = core.settings.actionTimeout();
        if (timeout != null) {
            ended.copy().orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).exceptionally(late -> {
                suspension.end(new TimeoutException("it did not end within " + timeout));
                return null;
            });
        }
        return ended;
    }

    /** Writes what has changed, if anything has, and runs the report once the change is committed. */
    CompletableFuture<Void> commit(ChangeCause<S, E> cause, Consumer<Interpreter<S, E, C>> report) {
        if (cause.keyed() == null && baseline.describes(instance)) {
            announce(report);
            return completedFuture(null);
        }
        InstanceChange change = baseline.changeTo(instance, cause, core);
        return call.write(change)
                .thenRunAsync(
                        () -> {
                            baseline = new StoredBaseline(change.after(), instance.pendingWork(), false);
                            announce(report.andThen(view -> wakeOthers(view, cause, change)));
                        },
                        call);
    }

    private void announce(Consumer<Interpreter<S, E, C>> report) {
        call.environment
                .repository()
                .pendingReports()
                .ifPresentOrElse(
                        pending -> {
                            Interpreter<S, E, C> asItIsNow = instance.copy();
                            pending.add(() -> {
                                LogScope scope = core.reporter.logScope(call.id);
                                try (scope) {
                                    report.accept(asItIsNow);
                                }
                            });
                        },
                        () -> report.accept(instance));
    }

    private void wakeOthers(Interpreter<S, E, C> view, ChangeCause<S, E> cause, InstanceChange change) {
        core.stateWaiters.update(view, cause.outcome());
        if (change.added().stream().anyMatch(workItem -> workItem.due() <= core.now())) {
            core.wakeSignal.signal();
        }
    }
}
