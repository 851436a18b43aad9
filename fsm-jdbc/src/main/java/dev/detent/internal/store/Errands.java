package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.sql.Chore;
import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.LogScope;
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
final class Errands<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final Engine<S, E, C> engine;
    private final Venue<C> venue;
    private final Executor threads;

    /** Those of the running attempts that have one. */
    private final Set<Timeout> timeouts = ConcurrentHashMap.newKeySet();

    private record Timeout(long deadline, CompletableFuture<Void> expired) {}

    Errands(Engine<S, E, C> engine, Venue<C> venue, Executor threads) {
        this.engine = engine;
        this.venue = venue;
        this.threads = threads;
    }

    boolean takes(ParkedWork.Kind kind) {
        return kind != ParkedWork.Kind.MESSAGE || engine.settings.outbox() != null;
    }

    /** @param now the time by which the chore was found to be due */
    CompletableFuture<?> run(Chore chore, long now) {
        return switch (chore.kind()) {
            case TIMER ->
                post(
                        chore.id(),
                        session -> session.catchUp(now, step -> {}).thenCompose(done -> session.keepUpgrade()));
            case TASK ->
                post(chore.id(), session -> launchOf(chore, session, now))
                        .thenComposeAsync(launch -> launch.map(this::attempt).orElse(completedFuture(null)), threads);
            case MESSAGE -> CompletableFuture.runAsync(() -> deliver(chore.toMessage()), threads);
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
    private CompletableFuture<Optional<Launch<C>>> launchOf(Chore chore, Session<S, E, C> session, long now) {
        boolean isRetry = launchIn(session.instance(), chore)
                .filter(launch -> launch.number() > 1)
                .isPresent();
        return (isRetry ? session.catchUp(now, step -> {}) : session.keepUpgrade())
                .thenApply(
                        done -> launchIn(session.instance(), chore).or(() -> launchInStateThatWasLeft(chore, session)));
    }

    /** Empty also if this version has lost that state, and with it the task. */
    private Optional<Launch<C>> launchInStateThatWasLeft(Chore chore, Session<S, E, C> session) {
        try {
            return launchIn(session.instanceAt(chore.snapshot()), chore).filter(launch -> launch.number() == 1);
        } catch (RestoreException lost) {
            LOG.warn(
                    "{}: the task {} is dropped, as its state is gone",
                    engine.describe(chore.id()),
                    Words.printable(chore.name()));
            return Optional.empty();
        }
    }

    private Optional<Launch<C>> launchIn(Interpreter<S, E, C> instance, Chore chore) {
        return instance.agenda().jobs().stream()
                .filter(job -> job.isWaiting() && Chore.itemOf(job).equals(chore.item()))
                .findFirst()
                .map(job -> new Launch<>(instance, job));
    }

    /** The chore is over once the result or the time-out is stored. A result that comes after that is still taken. */
    private CompletableFuture<Void> attempt(Launch<C> launch) {
        long deadline = launch.deadline(engine.now());
        CompletableFuture<Void> expired = new CompletableFuture<>();
        Timeout timeout = new Timeout(deadline, expired);
        if (deadline != Agenda.NEVER) {
            timeouts.add(timeout);
        }
        CompletableFuture<Launch.Result<C>> ended =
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
                        Turn.cause(failure));
                return null;
            });
            return timedOut;
        });
    }

    private CompletableFuture<Launch.Result<C>> begin(Launch<C> launch) {
        LogScope scope = engine.reporter.logScope(launch.id());
        try (scope) {
            return launch.run();
        }
    }

    private CompletableFuture<Void> record(Launch<C> launch, Launch.Result<C> result) {
        long ended = engine.now();
        return post(launch.id(), session -> session.receive(result, ended, false));
    }

    /** After a time-out only a success is news, and it waits for the steps that were due before it, if they hold. */
    private CompletableFuture<Void> recordOverdue(Launch<C> launch, Launch.Result<C> result) {
        if (result.failure().isPresent()) {
            return completedFuture(null);
        }
        long ended = engine.now();
        return post(
                launch.id(),
                session -> session.catchUp(ended, step -> {})
                        .exceptionallyCompose(failure -> Turn.cause(failure) instanceof StepFailedException
                                ? completedFuture(null)
                                : failedFuture(failure))
                        .thenCompose(done -> session.receive(result, ended, false)));
    }

    void timeOutAttempts(long now) {
        timeouts.stream()
                .filter(timeout -> timeout.deadline() <= now)
                .forEach(timeout -> timeout.expired().complete(null));
    }

    private <R> CompletableFuture<R> post(String id, Function<Session<S, E, C>, CompletableFuture<R>> script) {
        Turn<S, E, C, R> turn = new Turn<>(engine, venue, new Request<>(id, null, script));
        engine.mailboxes.postOwn(turn);
        return turn.reply;
    }
}
