package dev.detent.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.detent.StepFailedException;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.step.LogScope;
import dev.detent.jdbc.ConflictException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call, from when its id's earlier calls have ended until it is answered. It is also the executor of the call's
 * parts, which run one after another with the instance in the MDC.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain of futures here ends in the reply.
final class StoreCall<S, E, C, R> implements Executor {
    private static final ThreadLocal<@Nullable StoreCall<?, ?, ?, ?>> RUNNING = new ThreadLocal<>();

    /** The pause after a conflict is random, up to a bound that doubles this often from a millisecond. */
    private static final int MAX_DOUBLINGS = 7;

    final StoreCore<S, E, C> engine;
    final CallEnvironment<C> environment;
    final String id;
    final CompletableFuture<R> reply = new CompletableFuture<>();
    private final StoreRequest<S, E, C, R> request;

    /** The turn whose action or listener is waiting for this one in the same thread. */
    private @Nullable StoreCall<?, ?, ?, ?> outer;

    private boolean mayHaveWritten;
    private boolean cutOff;

    StoreCall(StoreCore<S, E, C> engine, CallEnvironment<C> environment, StoreRequest<S, E, C, R> request) {
        this.engine = engine;
        this.environment = environment;
        this.request = request;
        id = request.id();
    }

    /** Whether this thread is in a guard, an action, a listener or a callback of a turn that passes the test. */
    static boolean isWithin(Predicate<StoreCall<?, ?, ?, ?>> test) {
        return Stream.<StoreCall<?, ?, ?, ?>>iterate(RUNNING.get(), Objects::nonNull, turn -> turn.outer)
                .anyMatch(test);
    }

    /** @param next runs once the call is answered */
    void begin(Runnable next) {
        attempt(0, next);
    }

    private void attempt(int conflicts, Runnable next) {
        CompletableFuture.supplyAsync(() -> new InstanceReader.Lookup(id, request.key()), this)
                .thenCompose(lookup -> {
                    beginStep();
                    return request.mayWrite()
                            ? environment.repository().load(lookup)
                            : environment.repository().loadToRead(lookup);
                })
                .thenComposeAsync(found -> request.script().apply(new InstanceSession<>(this, found)), this)
                .whenCompleteAsync(
                        (answer, thrown) -> {
                            Throwable failure = thrown == null ? null : cause(thrown);
                            if (failure instanceof WriteConflictException
                                    && conflicts < engine.settings.conflictRetries()) {
                                long pause = ThreadLocalRandom.current()
                                        .nextLong(1_000L << Math.min(conflicts, MAX_DOUBLINGS));
                                CompletableFuture.delayedExecutor(pause, TimeUnit.MICROSECONDS, Runnable::run)
                                        .execute(() -> attempt(conflicts + 1, next));
                                return;
                            }
                            if (failure == null) {
                                reply.complete(answer);
                            } else {
                                fail(asSeenByCaller(failure, conflicts + 1));
                            }
                            next.run();
                        },
                        this);
    }

    /** If there was no connection, the calls behind this one fail too, as each would add a time-out of the pool. */
    private void fail(Throwable failure) {
        List<StoreCall<?, ?, ?, ?>> behind =
                Database.gotNoConnection(failure) ? engine.mailboxes.removeCallsBehind(this) : List.of();
        reply.completeExceptionally(failure);
        behind.forEach(turn -> turn.reply.completeExceptionally(failure));
    }

    private Throwable asSeenByCaller(Throwable failure, int tries) {
        if (failure instanceof WriteConflictException) {
            return new ConflictException(
                    engine.describe(id) + ": another node wrote first, in " + MessageText.count(tries, "attempt"),
                    null);
        }
        return failure instanceof StepFailedException && failure.getCause() instanceof CancellationException
                ? new CancellationException(failure.getMessage()).initCause(failure)
                : failure;
    }

    static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
    }

    /** Fails with {@link WriteConflictException} on a conflict. What follows it runs in this turn. */
    CompletableFuture<Void> write(InstanceChange change) {
        goOn(true);
        return environment
                .repository()
                .write(change)
                .thenAcceptAsync(
                        written -> {
                            if (!written) {
                                engine.meters.conflict();
                                throw new WriteConflictException();
                            }
                        },
                        this);
    }

    void beginStep() {
        goOn(false);
    }

    private synchronized void goOn(boolean writes) {
        if (cutOff) {
            throw engine.undelivered(UndeliveredException.Why.CLOSED, id);
        }
        mayHaveWritten = writes;
    }

    /** Fails the call, and keeps it from writing. One whose step may hold is left to give its true answer. */
    void cutOff() {
        synchronized (this) {
            cutOff = true;
            if (mayHaveWritten) {
                return;
            }
        }
        reply.completeExceptionally(engine.undelivered(UndeliveredException.Why.CLOSED, id));
    }

    /** If the executor refuses, the part runs in the thread at hand: its step may be committed already. */
    @Override
    public void execute(Runnable part) {
        try {
            environment.executor().execute(() -> runScoped(part));
        } catch (RejectedExecutionException refused) {
            runScoped(part);
        }
    }

    @SuppressWarnings("ReferenceEquality") // An executor may run one part inside another.
    private void runScoped(Runnable part) {
        StoreCall<?, ?, ?, ?> before = RUNNING.get();
        if (!isWithin(turn -> turn == this)) {
            outer = before;
            RUNNING.set(this);
        }
        LogScope scope = engine.reporter.logScope(id);
        try (scope) {
            part.run();
        } finally {
            RUNNING.set(before);
        }
    }

    /** Another node has written the instance since it was loaded. */
    private static final class WriteConflictException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        WriteConflictException() {
            super(null, null, false, false);
        }
    }
}
