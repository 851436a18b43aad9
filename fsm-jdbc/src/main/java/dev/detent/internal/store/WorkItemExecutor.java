package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does one claimed chore of any kind. No connection is held while a task or the outbox runs. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain of futures here ends in that of its chore.
final class WorkItemExecutor<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final StoreCore<S, E, C> engine;
    private final CallEnvironment<C> environment;
    private final Executor threads;

    /** Those of the running attempts that have one. */
    private final Set<Timeout> timeouts = ConcurrentHashMap.newKeySet();

    private record Timeout(long deadline, CompletableFuture<Void> expired) {}

    WorkItemExecutor(StoreCore<S, E, C> engine, CallEnvironment<C> environment, Executor threads) {
        this.engine = engine;
        this.environment = environment;
        this.threads = threads;
    }

    boolean takes(ParkedWork.Kind kind) {
        return kind != ParkedWork.Kind.MESSAGE || engine.settings.outbox() != null;
    }

    /** @param now the time by which the chore was found to be due */
    CompletableFuture<?> run(WorkItem workItem, long now) {
        return switch (workItem.kind()) {
            case TIMER ->
                post(
                        workItem.id(),
                        session -> session.catchUp(now, step -> {}).thenCompose(done -> session.keepUpgrade()));
            case TASK ->
                post(workItem.id(), session -> launchOf(workItem, session, now))
                        .thenComposeAsync(launch -> launch.map(this::attempt).orElse(completedFuture(null)), threads);
            case MESSAGE -> CompletableFuture.runAsync(() -> deliver(workItem.toMessage()), threads);
        };
    }

    private void deliver(Message message) {
        LogScope scope = engine.reporter.logScope(message.id());
        try (scope) {
            requireNonNull(engine.settings.outbox()).deliver(message);
        } catch (Exception failure) {
            throw new CompletionException(failure);
        }
    }

    /** A retry waits for the steps that are due, which may make it needless. A first attempt is made in any case. */
    private CompletableFuture<Optional<TaskAttempt<C>>> launchOf(
            WorkItem workItem, InstanceSession<S, E, C> session, long now) {
        boolean isRetry = launchIn(session.instance(), workItem)
                .filter(launch -> launch.number() > 1)
                .isPresent();
        return (isRetry ? session.catchUp(now, step -> {}) : session.keepUpgrade())
                .thenApply(done ->
                        launchIn(session.instance(), workItem).or(() -> launchInStateThatWasLeft(workItem, session)));
    }

    /** Empty also if this version has lost that state, and with it the task. */
    private Optional<TaskAttempt<C>> launchInStateThatWasLeft(WorkItem workItem, InstanceSession<S, E, C> session) {
        try {
            return launchIn(session.instanceAt(workItem.snapshot()), workItem).filter(launch -> launch.number() == 1);
        } catch (RestoreException lost) {
            LOG.warn(
                    "{}: the task {} is dropped, as its state is gone",
                    engine.describe(workItem.id()),
                    MessageText.printable(workItem.name()));
            return Optional.empty();
        }
    }

    private Optional<TaskAttempt<C>> launchIn(Interpreter<S, E, C> instance, WorkItem workItem) {
        return instance.pendingWork().invocations().stream()
                .filter(invocation ->
                        invocation.isWaiting() && WorkItem.itemOf(invocation).equals(workItem.item()))
                .findFirst()
                .map(invocation -> new TaskAttempt<>(instance, invocation));
    }

    /** The chore is over once the result or the time-out is stored. A result that comes after that is still taken. */
    private CompletableFuture<Void> attempt(TaskAttempt<C> launch) {
        long deadline = launch.deadline(engine.now());
        CompletableFuture<Void> expired = new CompletableFuture<>();
        Timeout timeout = new Timeout(deadline, expired);
        if (deadline != PendingWork.NEVER) {
            timeouts.add(timeout);
        }
        CompletableFuture<TaskAttempt.Result<C>> ended =
                CompletableFuture.supplyAsync(() -> begin(launch), threads).thenCompose(Function.identity());
        return CompletableFuture.anyOf(ended, expired).thenCompose(first -> {
            timeouts.remove(timeout);
            if (!expired.isDone() && engine.now() < deadline) {
                return record(launch, ended.join());
            }
            CompletableFuture<Void> timedOut =
                    post(launch.id(), session -> session.receive(launch.timedOut(), deadline, true));
            if (ended.isDone()) {
                return CompletableFuture.allOf(timedOut, recordOverdue(launch, ended.join()));
            }
            ended.thenCompose(result -> recordOverdue(launch, result)).exceptionally(failure -> {
                LOG.warn(
                        "{}: the result of {} came after its time-out, and was not stored",
                        engine.describe(launch.id()),
                        launch,
                        StoreCall.cause(failure));
                return null;
            });
            return timedOut;
        });
    }

    private CompletableFuture<TaskAttempt.Result<C>> begin(TaskAttempt<C> launch) {
        LogScope scope = engine.reporter.logScope(launch.id());
        try (scope) {
            return launch.run();
        }
    }

    private CompletableFuture<Void> record(TaskAttempt<C> launch, TaskAttempt.Result<C> result) {
        long ended = engine.now();
        return post(launch.id(), session -> session.receive(result, ended, false));
    }

    /** After a time-out only a success is news, and it waits for the steps that were due before it, if they hold. */
    private CompletableFuture<Void> recordOverdue(TaskAttempt<C> launch, TaskAttempt.Result<C> result) {
        if (result.failure().isPresent()) {
            return completedFuture(null);
        }
        long ended = engine.now();
        return post(
                launch.id(),
                session -> session.catchUp(ended, step -> {})
                        .exceptionallyCompose(failure -> StoreCall.cause(failure) instanceof StepFailedException
                                ? completedFuture(null)
                                : failedFuture(failure))
                        .thenCompose(done -> session.receive(result, ended, false)));
    }

    void timeOutAttempts(long now) {
        timeouts.stream()
                .filter(timeout -> timeout.deadline() <= now)
                .forEach(timeout -> timeout.expired().complete(null));
    }

    private <R> CompletableFuture<R> post(String id, Function<InstanceSession<S, E, C>, CompletableFuture<R>> script) {
        StoreCall<S, E, C, R> turn = new StoreCall<>(engine, environment, new StoreRequest<>(id, null, script));
        engine.mailboxes.postOwn(turn);
        return turn.reply;
    }
}
