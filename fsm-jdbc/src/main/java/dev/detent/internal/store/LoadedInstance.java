package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.Outcome;
import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import dev.detent.jdbc.HistoryEntry;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An instance in memory, which a call drives. Each result is committed and reported before the driver continues, so a
 * due step stays committed even if the event after it fails.
 */
final class LoadedInstance<S, E, C> {
    final Interpreter<S, E, C> instance;
    final AttemptTracker<C> attempts = new AttemptTracker<>();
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

    /** Carries out the command, and passes each applied step to {@code committed} once the step has been written. */
    CompletableFuture<Progress.Finished<S, E, C>> drive(Command<E> command, Consumer<Outcome.Applied<S, E>> committed) {
        var driver = new InstanceDriver<>(
                instance, core.reporter, attempts, LaunchPolicy.SCHEDULED, isDue -> call.beginStep(), command);
        return drive(driver, command, committed);
    }

    private CompletableFuture<Progress.Finished<S, E, C>> drive(
            InstanceDriver<S, E, C> driver, Command<E> command, Consumer<Outcome.Applied<S, E>> committed) {
        while (true) {
            Progress<S, E, C> progress = driver.next();
            if (progress instanceof Progress.Finished<S, E, C> finished) {
                return finished.overBudget() ? failedFuture(call.closedFailure()) : completedFuture(finished);
            } else if (progress instanceof Progress.Suspended<S, E, C> suspended) {
                return suspended
                        .action()
                        .whenEnded(core.settings.actionTimeout())
                        .thenComposeAsync(
                                ended -> call.beginStep()
                                        ? drive(driver, command, committed)
                                        : failedFuture(call.closedFailure()),
                                call);
            } else if (progress instanceof StepResult.Failed<S, E, C> failed) {
                // A step that has failed has nothing to commit, so it is reported at once.
                failed.report(core.reporter, instance);
            } else if (progress instanceof StepResult<S, E, C> result) {
                return commit(causeOf(result, command), view -> result.report(core.reporter, view), () -> {
                    result.applied().ifPresent(committed);
                    return drive(driver, command, committed);
                });
            }
        }
    }

    private ChangeCause<S, E> causeOf(StepResult<S, E, C> result, Command<E> command) {
        if (!(result instanceof StepResult.Stepped<S, E, C> step)) {
            return ChangeCause.of((StepResult.AttemptEnded<S, E, C>) result);
        }
        if (step.origin() != StepResult.Origin.EVENT || !(command instanceof Command.Send<E> send)) {
            return ChangeCause.of(step);
        }
        Outcome<S, E> outcome = requireNonNull(step.outcome());
        String event = core.storedNames.nameOfEvent(send.event());
        String key = call.idempotencyKey();
        InstanceChange.Keyed keyed = key == null
                ? null
                : new InstanceChange.Keyed(
                        key,
                        core.outcomes
                                .write(outcome, instance)
                                .with("event", event)
                                .toString());
        return ChangeCause.ofEvent(event, outcome, keyed, step.time());
    }

    /** Writes the instance if it is new, or if loading has upgraded it, although no step was taken. */
    CompletableFuture<Void> commitWithoutStep(HistoryEntry.Kind kind, String trigger) {
        return commit(ChangeCause.of(kind, trigger, core.now()), view -> {}, () -> completedFuture(null));
    }

    /** Writes what has changed, if anything has, and then runs the report and what follows. */
    private <R> CompletableFuture<R> commit(
            ChangeCause<S, E> cause, Consumer<Interpreter<S, E, C>> report, Supplier<CompletableFuture<R>> next) {
        if (cause.keyed() == null && baseline.describes(instance)) {
            announce(report);
            return next.get();
        }
        InstanceChange change = baseline.changeTo(instance, cause, core);
        return call.write(change)
                .thenComposeAsync(
                        written -> {
                            baseline = new StoredBaseline(change.after(), instance.pendingWork(), false);
                            announce(report.andThen(view -> wakeOthers(view, cause, change)));
                            return next.get();
                        },
                        call);
    }

    /** Runs the report now, or after the caller's commit if the call is in the caller's transaction. */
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
