package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.RestoreException;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.sql.MessageTable;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.sql.WorkTable;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.internal.store.StoreRequest.LockPolicy;
import dev.detent.jdbc.Message;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoreTracer;
import dev.detent.jdbc.WorkflowStore;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs claimed work items of any kind. No connection is borrowed while a task or the outbox runs. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain of futures here ends in that of its work item.
final class WorkItemExecutor<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    /** The most messages of one instance that one claim delivers. They share a claim, a read and a deletion. */
    private static final int MAX_MESSAGES_AT_ONCE = 64;

    private final StoreCore<S, E, C> core;
    private final CallEnvironment<C> environment;
    private final Executor threads;
    private final ChildTallies tallies;
    private final AttemptExecutor<S, E, C> attempts;

    WorkItemExecutor(StoreCore<S, E, C> core, CallEnvironment<C> environment, Executor threads) {
        this.core = core;
        this.environment = environment;
        this.threads = threads;
        tallies = new ChildTallies(core);
        attempts = new AttemptExecutor<>(core, environment, threads);
    }

    boolean takes(ParkedWork.Kind kind) {
        return kind != ParkedWork.Kind.MESSAGE || core.settings.outbox() != null;
    }

    /**
     * Starts the work item, and returns a future of how it ends.
     *
     * @param isStillClaimed tells whether this node is sure to have the claim, and is not closing
     */
    CompletableFuture<WorkResult> run(WorkTable.Claim claim, BooleanSupplier isStillClaimed) {
        WorkItem workItem = claim.workItem();
        CompletableFuture<WorkResult> result = switch (workItem.kind()) {
            case TIMER ->
                work(claim, new Command.Wake<>(), workItem.isDeadline() ? WorkResult.DONE : WorkResult.TO_REMOVE);
            case CHILD ->
                workItem.item().equals(WorkItem.CANCELLATION)
                        ? work(claim, new Command.Cancel<>(), WorkResult.TO_REMOVE)
                        : tally(claim);
            case TASK ->
                unlessPaused(claim, null, session -> attemptFor(claim, session))
                        .thenCompose(found -> found.map(attempt -> attempt.map(own -> attempts.run(own, claim))
                                        .orElse(completedFuture(WorkResult.TO_REMOVE)))
                                .orElse(completedFuture(WorkResult.DONE)))
                        .whenComplete((ended, failure) -> core.recentRows.forget(workItem.id()));
            case MESSAGE -> CompletableFuture.supplyAsync(() -> deliver(workItem.id(), isStillClaimed), threads);
        };
        return result.exceptionally(WorkResult::failed);
    }

    private CompletableFuture<WorkResult> work(WorkTable.Claim claim, Command<E> command, WorkResult ifDone) {
        // The name of an item for a child has an id in it.
        WorkItem item = claim.workItem();
        return unlessPaused(
                        claim,
                        item.kind() == ParkedWork.Kind.CHILD ? "(family)" : item.name(),
                        session -> session.work(command).thenApply(done -> ifDone))
                .thenApply(result -> result.orElse(WorkResult.DONE));
    }

    /** Runs the script for a claimed item. If the instance is paused, suspends the item instead, and gives empty. */
    private <R> CompletableFuture<Optional<R>> unlessPaused(
            WorkTable.Claim claim,
            @Nullable String spanName,
            Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        StoreCall<S, E, C, Optional<R>> call = new StoreCall<>(
                core,
                environment,
                StoreRequest.ofWorker(
                        claim,
                        spanName,
                        LockPolicy.SKIP,
                        session -> session.row().isPaused()
                                ? session.suspend(claim.workItem()).thenApply(suspended -> Optional.empty())
                                : script.apply(session).thenApply(Optional::of)));
        core.callQueues.postInternal(call);
        return call.reply;
    }

    /** Tallies the end of a child, and tells the parent if that end has decided its group. */
    private CompletableFuture<WorkResult> tally(WorkTable.Claim end) {
        return CompletableFuture.supplyAsync(() -> tallies.endsDecidedBy(end.workItem()), threads)
                .thenCompose(ends -> ends.isEmpty()
                        ? completedFuture(WorkResult.TO_REMOVE)
                        : work(end, new Command.RecordEnds<>(ends), WorkResult.TO_REMOVE));
    }

    /**
     * Delivers the instance's oldest messages in order, up to the first that fails. A node that has been paused for
     * longer than its lease stops, because another node may have delivered later messages meanwhile. A slow outbox
     * gets no further message after a third of a lease, so that its progress is stored and it does not count as
     * stalled.
     */
    private WorkResult deliver(String id, BooleanSupplier isStillClaimed) {
        Message delivered = null;
        long until = core.now() + core.settings.lease().toMillis() / 3;
        LogScope scope = core.reporter.logScope(id);
        try (scope) {
            for (MessageTable.Emitted message :
                    core.database.read(sql -> core.tables.messages.oldest(sql, id, MAX_MESSAGES_AT_ONCE))) {
                if (!isStillClaimed.getAsBoolean() || (delivered != null && core.now() >= until)) {
                    break;
                }
                StoreTracer.Span span = core.startSpan(StoreTracer.Kind.MESSAGE, id, message.name(), message.trace());
                Throwable failure =
                        span.inScope(() -> failureToDeliver(message)).orElse(null);
                span.end(failure);
                if (failure != null) {
                    return new WorkResult(false, delivered, failure, message.name());
                }
                delivered = message;
            }
        }
        return new WorkResult(false, delivered, null, null);
    }

    private Optional<Throwable> failureToDeliver(Message message) {
        try {
            requireNonNull(core.settings.outbox()).deliver(message);
            return Optional.empty();
        } catch (Exception | Error failure) {
            return Optional.of(redacted(failure, message));
        }
    }

    /** Returns the failure without the sensitive values of the message's snapshot, which the outbox may have quoted. */
    private Throwable redacted(Throwable failure, Message message) {
        SensitiveValues values;
        try {
            RestingState state = core.restore(message.id(), message.snapshot(), Map.of());
            values = new Interpreter<>(core.linked, message.id(), state).sensitiveValues();
        } catch (RestoreException stranded) {
            // Of a snapshot that it cannot restore, this version knows only the data fields that it has itself.
            values = SensitiveValues.of(
                    core.table.fields().data(),
                    JsonObject.parse(message.snapshot()).object("data"));
        }
        return values.and(core.table.fieldsOfMessage(message.name()), message.payload())
                .redact(failure);
    }

    /** Returns the attempt to make for the work item, or empty if none is needed. */
    private CompletableFuture<Optional<TaskAttempt<C>>> attemptFor(
            WorkTable.Claim claim, InstanceSession<S, E, C> session) {
        WorkItem workItem = claim.workItem();
        Invocation invocation = invocationOf(workItem, session.instance()).orElse(null);
        if (invocation == null) {
            Optional<TaskAttempt<C>> exited = claim.tries() == 1
                    ? Optional.empty()
                    : findAttemptOfExitedState(workItem, workItem.lastSnapshot(), session);
            if (exited.isPresent() || !session.instance().isDone()) {
                return completedFuture(exited);
            }
            // No sweep covers a finished instance, and this version may have another name for the item of its undo.
            session.loaded().commits.removeWithNextCommit(workItem);
            return session.loaded().commits.reschedule().thenApply(rescheduled -> exited);
        }
        session.keepForResult();
        // The step that an operator's change has enabled comes before the launch, and may leave the task's state.
        String lastSnapshot = claim.tries() > 1 && session.owedAdvance().isPresent()
                ? session.row().content().snapshot()
                : "";
        return session.work(new Command.LaunchScheduled<>(invocation))
                .thenApply(done -> session.loaded()
                        .attempts
                        .awaitedBy(invocation)
                        .map(RunningAttempt::attempt)
                        .or(() -> findAttemptOfExitedState(workItem, lastSnapshot, session)));
    }

    /**
     * Returns the first attempt of a task whose state has been left, and which an earlier claim may have begun. It is
     * made again from the state's last snapshot, so that its result is reported. Returns empty for a retry, for a task
     * with an undo, whose record says whether it began, and if this version no longer has the state and its task.
     */
    private Optional<TaskAttempt<C>> findAttemptOfExitedState(
            WorkItem workItem, String lastSnapshot, InstanceSession<S, E, C> session) {
        if (lastSnapshot.isEmpty()) {
            return Optional.empty();
        }
        try {
            Interpreter<S, E, C> earlier = session.instanceAt(lastSnapshot);
            return invocationOf(workItem, earlier)
                    .or(() -> earlier.pendingWork().invocations().stream()
                            .filter(invocation ->
                                    invocation.isWaiting() && workItem.matchesApartFromKey(core.table, invocation))
                            .findFirst())
                    .filter(invocation -> invocation.attempt() == 1)
                    .map(invocation -> new TaskAttempt<>(earlier, invocation))
                    .filter(attempt -> !attempt.hasUndo());
        } catch (RestoreException lost) {
            LOG.warn(
                    "{}: the task {} is dropped, as its state is gone",
                    core.describe(workItem.id()),
                    MessageText.printable(workItem.name()));
            return Optional.empty();
        }
    }

    private Optional<Invocation> invocationOf(WorkItem workItem, Interpreter<?, ?, ?> instance) {
        return instance.pendingWork().runnable().stream()
                .filter(invocation -> invocation.isWaiting()
                        && WorkItem.itemOf(core.table, invocation).equals(workItem.item()))
                .findFirst();
    }
}
