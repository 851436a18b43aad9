package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.JournalDetails;
import dev.detent.internal.driver.KeyedEvent;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.repository.StepTransaction;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.step.Interpreter;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An instance in memory, which a call drives. Each step is committed and reported before the driver continues, so a due
 * step stays committed even if the event after it fails. The result of an attempt, or of children, waits for the step
 * that takes it, so that the two share one commit.
 */
final class LoadedInstance<S, E, C> {
    final Interpreter<S, E, C> instance;
    final AttemptTracker<C> attempts = new AttemptTracker<>();
    final InstanceCommits<S, E, C> commits;
    private final StoreCall<S, E, C, ?> call;
    private final StoreCore<S, E, C> core;
    private boolean isPaused;
    private boolean isToCancel;
    private @Nullable WorkItem owedAdvance;

    /** Whether the driver has paused before a step that is to run in a managed transaction. */
    private boolean isTransactionDue;

    /** Whether the ends of children are yet to be read, so that nothing overtakes children that ended in time. */
    private boolean isToReadEnds;

    /** A command under way. The key, if any, is that of the command's event. */
    private record Drive<S, E, C>(
            InstanceDriver<S, E, C> driver,
            JournalEntries<S, E, C> journal,
            @Nullable KeyedEvent keyed,
            Consumer<StepResult<S, E, C>> committed) {}

    /**
     * Pairs an instance with the row from which it was loaded.
     *
     * @param row null for an instance that is not stored yet
     */
    LoadedInstance(StoreCall<S, E, C, ?> call, Interpreter<S, E, C> instance, @Nullable InstanceRow row) {
        this.call = call;
        this.instance = instance;
        core = call.core;
        commits = new InstanceCommits<>(call, instance, row);
        isPaused = row != null && row.isPaused();
        isToReadEnds = !isPaused
                && instance.family().groups().stream()
                        .anyMatch(group -> !group.tally().isDecided());
    }

    /** Has the instance canceled before its next command, so that nothing overtakes its parent's exit. */
    void cancelFirst() {
        isToCancel = true;
    }

    /** Has the item's step taken before any other, so that nothing overtakes what an operator's change has enabled. */
    void advanceFirst(WorkItem advance) {
        owedAdvance = advance;
    }

    /** Has commands record results and leave their steps due, as they do for an instance that is paused. */
    void treatAsPaused() {
        isPaused = true;
        isToReadEnds = false;
    }

    /** Carries out the command, and passes each applied step to {@code committed} once the step has been written. */
    CompletableFuture<Progress.Finished<S, E, C>> drive(Command<E> command, Consumer<Outcome.Applied<S, E>> committed) {
        return begin(
                command,
                journal(HistoryRow.Cause.of(""), Map.of()),
                null,
                result -> result.applied().ifPresent(committed));
    }

    /**
     * Records how an attempt has ended, among the steps that are due by the given time.
     *
     * @param committed runs once the attempt's result has been committed, which may be before further steps
     */
    CompletableFuture<Progress.Finished<S, E, C>> record(RunningAttempt<C> running, long time, Runnable committed) {
        attempts.add(running);
        commits.afterEachCommit(() -> {
            if (running.isSettled()) {
                committed.run();
            }
        });
        return drive(new Command.CatchUp<>(time), step -> {});
    }

    CompletableFuture<Progress.Finished<S, E, C>> start(@Nullable String actor) {
        return begin(
                new Command.Start<>(),
                journal(new HistoryRow.Cause("", null, null, actor, null), Map.of()),
                null,
                result -> {});
    }

    CompletableFuture<Outcome<S, E>> send(Command.Send<E> send, @Nullable KeyedEvent keyed) {
        String event = core.storedNames.nameOfEvent(send.event());
        var cause = new HistoryRow.Cause(
                event,
                event,
                send.options().key().orElse(null),
                send.options().actor().orElse(null),
                null);
        return begin(
                        send,
                        journal(cause, JournalDetails.payloadOf(core.linked, send.event(), send.payload())),
                        keyed,
                        result -> {})
                .thenApply(finished -> requireNonNull(finished.orThrow().outcome()));
    }

    CompletableFuture<Integer> retryParkedTasks(HistoryRow.Cause cause) {
        AtomicInteger tasks = new AtomicInteger();
        return begin(new Command.RetryParked<>(), journal(cause, Map.of()), null, result -> {
                    if (result instanceof StepResult.Retried<S, E, C> retried) {
                        tasks.set(retried.tasks());
                    }
                })
                .thenApply(Progress.Finished::orThrow)
                .thenApply(finished -> tasks.get());
    }

    private JournalEntries<S, E, C> journal(HistoryRow.Cause cause, Map<String, Object> payload) {
        return new JournalEntries<>(core, instance, cause, payload);
    }

    private CompletableFuture<Progress.Finished<S, E, C>> begin(
            Command<E> command,
            JournalEntries<S, E, C> journal,
            @Nullable KeyedEvent keyed,
            Consumer<StepResult<S, E, C>> committed) {
        if (isToCancel) {
            isToCancel = false;
            return drive(new Command.Cancel<>(), step -> {})
                    .thenComposeAsync(canceled -> begin(command, journal, keyed, committed), call);
        }
        if (isToReadEnds && !(command instanceof Command.RecordEnds || command instanceof Command.Cancel)) {
            isToReadEnds = false;
            return call.environment
                    .repository()
                    .loadDecidingEnds(call.id, core.table::childrenOf)
                    .thenComposeAsync(
                            ends -> ends.isEmpty()
                                    ? begin(command, journal, keyed, committed)
                                    : begin(
                                                    new Command.RecordEnds<>(ends),
                                                    journal(HistoryRow.Cause.of(""), Map.of()),
                                                    null,
                                                    committed)
                                            .thenComposeAsync(
                                                    recorded -> recorded.failure() != null
                                                            ? completedFuture(recorded)
                                                            : begin(command, journal, keyed, committed),
                                                    call),
                            call);
        }
        core.timeouts.addTo(attempts, call.id);
        var driver = new InstanceDriver<>(
                instance, core.reporter, attempts, LaunchPolicy.SCHEDULED, isDue -> call.beginStep(), command);
        if (!(command instanceof Command.CatchUp)) {
            // A result is queued behind this call. A timer that became due after both must not make that result late.
            core.unstoredEnds.earliest(call.id).ifPresent(end -> driver.leaveStepsAfter(Math.max(end, call.time)));
        }
        if (isPaused) {
            driver.treatAsPaused();
        } else if (owedAdvance != null) {
            driver.advanceFirst(owedAdvance.due());
        }
        if (core.hasActions) {
            driver.pauseBeforeActions(
                    call.writer.managesTransactions() && core.loadsContextInTransaction() && !isPaused);
        }
        return proceed(new Drive<>(driver, journal, keyed, committed));
    }

    private CompletableFuture<Progress.Finished<S, E, C>> proceed(Drive<S, E, C> drive) {
        try {
            Optional<CompletableFuture<Progress.Finished<S, E, C>>> rest = Optional.empty();
            while (rest.isEmpty()) {
                rest = handle(
                        isTransactionDue
                                ? stepInTransaction(drive.driver())
                                : drive.driver().next(),
                        drive);
            }
            return rest.get();
        } catch (RuntimeException | Error failure) {
            // After any other end, another thread may be running the rest of the call, in a transaction of its own.
            call.writer.rollBack();
            throw failure;
        }
    }

    /**
     * Takes the next step in a managed transaction, which stays open unless the step fails. The transaction is bound to
     * this thread, so the thread waits for an async action.
     */
    private Progress<S, E, C> stepInTransaction(InstanceDriver<S, E, C> driver) {
        isTransactionDue = false;
        StepTransaction transaction = call.writer.beginTransaction(
                failure -> instance.sensitiveValues().redact(failure));
        instance.replaceContext(
                call.environment.contexts().apply(instance.family().contextId(call.id)));
        Progress<S, E, C> progress = driver.next();
        while (progress instanceof Progress.Suspended<S, E, C> suspended) {
            suspended.action().whenEnded(core.settings.actionTimeout()).join();
            progress = driver.next();
        }
        if (progress instanceof StepResult.Stepped) {
            try {
                transaction.flush();
            } catch (RuntimeException failure) {
                progress = driver.reject(instance.sensitiveValues()
                        .attachTo(new StepFailedException(
                                core.describe(call.id) + ": what the step's Java has changed cannot be stored",
                                failure)));
            }
        }
        if (!(progress instanceof StepResult.Stepped)) {
            call.writer.rollBack();
        }
        return progress;
    }

    /** Does what the driver needs. Returns the rest of the command, or empty if the driver can go on at once. */
    private Optional<CompletableFuture<Progress.Finished<S, E, C>>> handle(
            Progress<S, E, C> progress, Drive<S, E, C> drive) {
        if (progress instanceof Progress.Finished<S, E, C> finished) {
            return Optional.of(
                    finished.overBudget()
                            ? failedFuture(call.cutOffFailure())
                            : commits.commit(null).thenApply(committed -> finished));
        } else if (progress instanceof Progress.ActionsAhead) {
            isTransactionDue = call.writer.managesTransactions();
            return call.writer.hasLock() ? Optional.empty() : Optional.of(proceedAfter(commits.lock(), drive));
        } else if (progress instanceof Progress.Suspended<S, E, C> suspended) {
            return Optional.of(proceedAfter(suspended.action().whenEnded(core.settings.actionTimeout()), drive));
        } else if (progress instanceof StepResult.Failed<S, E, C> failed) {
            // The failed step has nothing to commit, but a result before it may have.
            return commitAndProceed(null, () -> failed.report(core.reporter, instance), drive);
        } else if (progress instanceof StepResult.AttemptEnded<S, E, C> ended) {
            commits.note(ended, drive.journal(), instance.copy());
            commits.noteEndOf(ended.result().attempt().invocation());
        } else if (progress instanceof Progress.Launch<S, E, C> launch) {
            drive.journal().ofLaunch(launch.attempt().attempt()).ifPresent(commits::add);
        } else if (progress instanceof StepResult.ChildrenDecided<S, E, C> decided) {
            commits.note(decided, drive.journal(), instance);
        } else if (progress instanceof StepResult<S, E, C> result) {
            if (owedAdvance != null
                    && result instanceof StepResult.Stepped<S, E, C> step
                    && step.origin() == StepResult.Origin.ADVANCE) {
                commits.noteTaken(owedAdvance);
                owedAdvance = null;
            }
            boolean isReportedLater =
                    call.environment.repository().pendingReports().isPresent();
            commits.note(result, drive.journal(), isReportedLater ? instance.copy() : instance);
            return commitAndProceed(
                    keyOf(result, drive.keyed()), () -> drive.committed().accept(result), drive);
        }
        return Optional.empty();
    }

    private Optional<CompletableFuture<Progress.Finished<S, E, C>>> commitAndProceed(
            InstanceChange.@Nullable Keyed keyed, Runnable afterCommit, Drive<S, E, C> drive) {
        CompletableFuture<?> written = commits.commit(keyed);
        // A step that has nothing to write leaves its transaction open.
        call.writer.rollBack();
        return Optional.of(written.thenComposeAsync(
                committed -> {
                    afterCommit.run();
                    return proceed(drive);
                },
                call));
    }

    private CompletableFuture<Progress.Finished<S, E, C>> proceedAfter(
            CompletableFuture<?> awaited, Drive<S, E, C> drive) {
        return awaited.thenComposeAsync(
                ended -> call.beginStep() ? proceed(drive) : failedFuture(call.cutOffFailure()), call);
    }

    private InstanceChange.@Nullable Keyed keyOf(StepResult<S, E, C> result, @Nullable KeyedEvent keyed) {
        if (keyed == null
                || !(result instanceof StepResult.Stepped<S, E, C> step)
                || step.origin() != StepResult.Origin.EVENT) {
            return null;
        }
        Outcome<S, E> outcome = requireNonNull(step.outcome());
        return KeyedEvent.usesUpKey(outcome)
                ? new InstanceChange.Keyed(
                        keyed.key(), keyed.storedWith(core.outcomes.writeWhole(outcome, instance)), step.time())
                : null;
    }
}
