package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.Causes;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.sql.WorkTable;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.internal.store.StoreRequest.LockPolicy;
import dev.detent.internal.threads.AttemptTimeouts;
import dev.detent.jdbc.CommitUnknownException;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.StoreTracer;
import dev.detent.jdbc.WorkflowStore;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the attempts of claimed tasks, and stores how they end. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // The failure to store a late result is logged.
final class AttemptExecutor<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final StoreCore<S, E, C> core;
    private final CallEnvironment<C> environment;
    private final Executor threads;

    AttemptExecutor(StoreCore<S, E, C> core, CallEnvironment<C> environment, Executor threads) {
        this.core = core;
        this.environment = environment;
        this.threads = threads;
    }

    /**
     * Makes the attempt. The future completes once the result or the time-out is stored. A result that arrives after
     * the time-out is stored when it arrives.
     */
    CompletableFuture<WorkResult> run(TaskAttempt<C> attempt, WorkTable.Claim claim) {
        long deadline = attempt.deadline(core.now());
        var timeout = new AttemptTimeouts.Timeout<>(attempt, deadline, new CompletableFuture<>());
        if (deadline != PendingWork.NEVER) {
            core.timeouts.add(timeout);
        }
        CompletableFuture<TaskAttempt.Result<C>> ended = CompletableFuture.supplyAsync(
                        () -> begin(attempt, claim.trace()), threads)
                .thenCompose(Function.identity());
        return CompletableFuture.anyOf(ended, timeout.expired())
                .thenCompose(first -> recordEndOrTimeout(claim, timeout, ended))
                .whenComplete((result, failure) -> core.timeouts.remove(timeout));
    }

    private CompletableFuture<WorkResult> recordEndOrTimeout(
            WorkTable.Claim claim, AttemptTimeouts.Timeout<C> timeout, CompletableFuture<TaskAttempt.Result<C>> ended) {
        // If the deadline has passed, the calls that are queued before the recording must still find the time-out.
        if (core.now() < timeout.deadline()) {
            core.timeouts.remove(timeout);
        }
        if (ended.isDone()) {
            return ended.join()
                    .failure()
                    .filter(this::isCausedByClosing)
                    .map(refusal -> completedFuture(
                            WorkResult.failed(new StoreException("the attempt called a store that was closing", null))))
                    .orElseGet(() -> record(claim, timeout, ended.join()));
        }
        CompletableFuture<WorkResult> timedOut = record(claim, timeout, null);
        ended.thenCompose(result -> record(claim, timeout, result)).exceptionally(failure -> {
            LOG.warn(
                    "{}: the result of {} came after its time-out, and was not stored",
                    core.describe(timeout.attempt().id()),
                    timeout.attempt(),
                    StoreCall.cause(failure));
            return WorkResult.DONE;
        });
        return timedOut;
    }

    /**
     * Returns whether a closing store has refused an attempt's call. That is no failure of the task, which runs again.
     */
    private boolean isCausedByClosing(Throwable failure) {
        return core.callQueues.isClosing()
                && Causes.chainOf(failure)
                        .anyMatch(cause -> cause instanceof UndeliveredException refused
                                && refused.why() == UndeliveredException.Why.CLOSED);
    }

    private CompletableFuture<TaskAttempt.Result<C>> begin(TaskAttempt<C> attempt, Map<String, String> trace) {
        StoreTracer.Span span = core.startSpan(StoreTracer.Kind.TASK, attempt.id(), attempt.task(), trace);
        LogScope scope = core.reporter.logScope(attempt.id());
        try (scope) {
            return span.inScope(attempt::run).thenApply(result -> {
                span.end(result.failure()
                        .map(failure -> SensitiveValues.of(core.table.fields().data(), attempt.data())
                                .redact(failure))
                        .orElse(null));
                return result;
            });
        }
    }

    /**
     * Stores the attempt's result, and its time-out if that came first, together with the step that takes it. If the
     * two cannot be committed together, the result is stored alone, and the step is left to a work item of its own.
     *
     * @param result null if the attempt has timed out and is still running
     */
    private CompletableFuture<WorkResult> record(
            WorkTable.Claim claim, AttemptTimeouts.Timeout<C> timeout, TaskAttempt.@Nullable Result<C> result) {
        var recording = new Recording(claim, timeout, result);
        core.unstoredEnds.add(claim.workItem().id(), recording.time);
        var together = recording.call(loaded -> {});
        // The second try is posted while the first still heads the queue, so that no other call comes between them.
        CompletableFuture<WorkResult> stored = together.reply.exceptionallyCompose(failure -> {
            if (StoreCall.cause(failure) instanceof CommitUnknownException) {
                return CompletableFuture.failedFuture(failure);
            }
            var alone = recording.call(LoadedInstance::treatAsPaused);
            core.callQueues.postNext(alone);
            return alone.reply;
        });
        core.callQueues.postInternal(together);
        return stored.whenComplete((ended, failure) -> core.unstoredEnds.remove(together.id, recording.time));
    }

    /** The end of one attempt on its way into the database. It can take several tries, and is stored once. */
    private final class Recording {
        private final WorkTable.Claim claim;
        private final AttemptTimeouts.Timeout<C> timeout;
        private final TaskAttempt.@Nullable Result<C> result;
        private final long time;

        /** What becomes of the work item, once a try has committed the result. A later step may still fail. */
        private volatile @Nullable WorkResult stored;

        Recording(WorkTable.Claim claim, AttemptTimeouts.Timeout<C> timeout, TaskAttempt.@Nullable Result<C> result) {
            this.claim = claim;
            this.timeout = timeout;
            this.result = result;
            time = result == null ? timeout.deadline() : core.now();
        }

        StoreCall<S, E, C, WorkResult> call(Consumer<LoadedInstance<S, E, C>> prepare) {
            return new StoreCall<>(
                    core,
                    environment,
                    StoreRequest.ofWorker(claim, "end of " + timeout.attempt().task(), LockPolicy.PERSIST, session -> {
                        core.timeouts.remove(timeout);
                        WorkResult earlier = stored;
                        if (earlier != null) {
                            return completedFuture(earlier);
                        }
                        prepare.accept(session.loaded());
                        return recordIn(session.loaded());
                    }));
        }

        private CompletableFuture<WorkResult> recordIn(LoadedInstance<S, E, C> loaded) {
            // Each try needs an attempt whose result is unclaimed.
            RunningAttempt<C> running = new RunningAttempt<>(timeout.attempt());
            running.setDeadline(timeout.deadline());
            if (result != null) {
                running.end(result, time);
            }
            if (!claim.workItem().lastSnapshot().isEmpty()) {
                loaded.commits.removeWithNextCommit(claim.workItem());
            }
            return loaded.record(running, time, () -> stored = resultIn(loaded))
                    .thenApply(finished -> resultIn(loaded));
        }

        private WorkResult resultIn(LoadedInstance<S, E, C> loaded) {
            return loaded.commits.hasRemoved(claim.workItem()) ? WorkResult.DONE : WorkResult.TO_REMOVE;
        }
    }
}
