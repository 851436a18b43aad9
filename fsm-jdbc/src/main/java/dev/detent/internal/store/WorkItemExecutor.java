package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.RestoreException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.jdbc.Message;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.WorkflowStore;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs claimed work items of any kind. No connection is borrowed while a task or the outbox runs. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain of futures here ends in that of its work item.
final class WorkItemExecutor<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final StoreCore<S, E, C> core;
    private final CallEnvironment<C> environment;
    private final Executor threads;

    /** The time-outs of the running attempts. An attempt without a time-out has no entry. */
    private final Set<Timeout> timeouts = ConcurrentHashMap.newKeySet();

    private record Timeout(long deadline, CompletableFuture<Void> expired) {}

    WorkItemExecutor(StoreCore<S, E, C> core, CallEnvironment<C> environment, Executor threads) {
        this.core = core;
        this.environment = environment;
        this.threads = threads;
    }

    boolean takes(ParkedWork.Kind kind) {
        return kind != ParkedWork.Kind.MESSAGE || core.settings.outbox() != null;
    }

    /** Starts the work item, and returns a future that completes when the item is done. */
    CompletableFuture<?> run(WorkItem workItem) {
        return switch (workItem.kind()) {
            case TIMER -> post(workItem.id(), session -> session.work(new Command.Wake<>()));
            case TASK ->
                post(workItem.id(), session -> attemptFor(workItem, session))
                        .thenComposeAsync(attempt -> attempt.map(this::attempt).orElse(completedFuture(null)), threads);
            case MESSAGE -> CompletableFuture.runAsync(() -> deliver(workItem.toMessage()), threads);
        };
    }

    private void deliver(Message message) {
        LogScope scope = core.reporter.logScope(message.id());
        try (scope) {
            requireNonNull(core.settings.outbox()).deliver(message);
        } catch (Exception failure) {
            throw new CompletionException(failure);
        }
    }

    /** Returns the attempt to make for the work item, or empty if none is needed. */
    private CompletableFuture<Optional<TaskAttempt<C>>> attemptFor(
            WorkItem workItem, InstanceSession<S, E, C> session) {
        Invocation invocation = invocationOf(workItem, session.instance()).orElse(null);
        if (invocation == null) {
            return completedFuture(findAttemptOfExitedState(workItem, session));
        }
        return session.work(new Command.LaunchScheduled<>(invocation))
                .thenApply(
                        done -> session.loaded().attempts.awaitedBy(invocation).map(RunningAttempt::attempt));
    }

    /**
     * Returns the first attempt of a task whose state has been left, using the work item's snapshot. Returns empty for
     * a retry, and also if this version of the workflow no longer has the state and its task.
     */
    private Optional<TaskAttempt<C>> findAttemptOfExitedState(WorkItem workItem, InstanceSession<S, E, C> session) {
        try {
            Interpreter<S, E, C> earlier = session.instanceAt(workItem.snapshot());
            return invocationOf(workItem, earlier)
                    .filter(invocation -> invocation.attempt() == 1)
                    .map(invocation -> new TaskAttempt<>(earlier, invocation));
        } catch (RestoreException lost) {
            LOG.warn(
                    "{}: the task {} is dropped, as its state is gone",
                    core.describe(workItem.id()),
                    MessageText.printable(workItem.name()));
            return Optional.empty();
        }
    }

    private static Optional<Invocation> invocationOf(WorkItem workItem, Interpreter<?, ?, ?> instance) {
        return instance.pendingWork().invocations().stream()
                .filter(invocation ->
                        invocation.isWaiting() && WorkItem.itemOf(invocation).equals(workItem.item()))
                .findFirst();
    }

    /**
     * Makes the attempt. The future completes once the result or the time-out is stored. A result that arrives after
     * the time-out is stored when it arrives.
     */
    private CompletableFuture<Void> attempt(TaskAttempt<C> attempt) {
        long deadline = attempt.deadline(core.now());
        CompletableFuture<Void> expired = new CompletableFuture<>();
        Timeout timeout = new Timeout(deadline, expired);
        if (deadline != PendingWork.NEVER) {
            timeouts.add(timeout);
        }
        CompletableFuture<TaskAttempt.Result<C>> ended =
                CompletableFuture.supplyAsync(() -> begin(attempt), threads).thenCompose(Function.identity());
        return CompletableFuture.anyOf(ended, expired).thenCompose(first -> {
            timeouts.remove(timeout);
            if (ended.isDone()) {
                return record(attempt, deadline, ended.join());
            }
            CompletableFuture<Void> timedOut = record(attempt, deadline, null);
            ended.thenCompose(result -> record(attempt, deadline, result)).exceptionally(failure -> {
                LOG.warn(
                        "{}: the result of {} came after its time-out, and was not stored",
                        core.describe(attempt.id()),
                        attempt,
                        StoreCall.cause(failure));
                return null;
            });
            return timedOut;
        });
    }

    private CompletableFuture<TaskAttempt.Result<C>> begin(TaskAttempt<C> attempt) {
        LogScope scope = core.reporter.logScope(attempt.id());
        try (scope) {
            return attempt.run();
        }
    }

    /**
     * Stores the attempt's result, and its time-out if that came first. A due step that fails meanwhile is left to its
     * own work item.
     *
     * @param result null if the attempt has timed out and is still running
     */
    private CompletableFuture<Void> record(
            TaskAttempt<C> attempt, long deadline, TaskAttempt.@Nullable Result<C> result) {
        long time = result == null ? deadline : core.now();
        return post(attempt.id(), session -> {
            // The script runs again after a conflict, so each run needs an attempt whose result is unclaimed.
            RunningAttempt<C> running = new RunningAttempt<>(attempt);
            running.setDeadline(deadline);
            if (result != null) {
                running.end(result, time);
            }
            session.loaded().attempts.add(running);
            return session.loaded()
                    .drive(new Command.RecordAttempts<>(time), step -> {})
                    .thenAccept(finished -> {});
        });
    }

    void timeOutAttempts(long now) {
        timeouts.stream()
                .filter(timeout -> timeout.deadline() <= now)
                .forEach(timeout -> timeout.expired().complete(null));
    }

    private <R> CompletableFuture<R> post(String id, Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        StoreCall<S, E, C, R> call = new StoreCall<>(core, environment, new StoreRequest<>(id, null, script));
        core.callQueues.postInternal(call);
        return call.reply;
    }
}
