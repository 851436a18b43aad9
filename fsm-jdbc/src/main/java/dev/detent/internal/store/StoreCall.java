package dev.detent.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.StepFailures;
import dev.detent.jdbc.ConflictException;
import java.util.List;
import java.util.Objects;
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
 * One call to the store, from when its id's earlier calls have ended until it is answered. This object is also the
 * executor of the call's parts, which run one after another with the instance in the logging context (MDC).
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain of futures here ends in the reply.
final class StoreCall<S, E, C, R> implements Executor {
    private static final ThreadLocal<@Nullable StoreCall<?, ?, ?, ?>> RUNNING = new ThreadLocal<>();

    /** The pause after a conflict is random, up to a bound that doubles this often from a millisecond. */
    private static final int MAX_DOUBLINGS = 7;

    final StoreCore<S, E, C> core;
    final CallEnvironment<C> environment;
    final String id;
    final CompletableFuture<R> reply = new CompletableFuture<>();
    private final StoreRequest<S, E, C, R> request;

    /** The call whose action or listener is waiting for this call in the same thread, if any. */
    private @Nullable StoreCall<?, ?, ?, ?> outer;

    private boolean mayHaveWritten;
    private boolean cutOff;

    StoreCall(StoreCore<S, E, C> core, CallEnvironment<C> environment, StoreRequest<S, E, C, R> request) {
        this.core = core;
        this.environment = environment;
        this.request = request;
        id = request.id();
    }

    /**
     * Returns whether this thread is in a guard, an action, a listener or a callback of a call that passes the test.
     */
    static boolean isWithin(Predicate<StoreCall<?, ?, ?, ?>> test) {
        return Stream.<StoreCall<?, ?, ?, ?>>iterate(RUNNING.get(), Objects::nonNull, call -> call.outer)
                .anyMatch(test);
    }

    /**
     * Begins the call.
     *
     * @param next runs once the call is answered
     */
    void begin(Runnable next) {
        attempt(0, next);
    }

    private void attempt(int conflicts, Runnable next) {
        CompletableFuture.supplyAsync(() -> new InstanceReader.Lookup(id, request.key()), this)
                .thenCompose(lookup -> {
                    if (!beginStep()) {
                        throw closedFailure();
                    }
                    return request.mayWrite()
                            ? environment.repository().load(lookup)
                            : environment.repository().loadToRead(lookup);
                })
                .thenComposeAsync(found -> request.script().apply(new InstanceSession<>(this, found)), this)
                .whenCompleteAsync(
                        (answer, thrown) -> {
                            Throwable failure = thrown == null ? null : cause(thrown);
                            if (failure instanceof WriteConflictException
                                    && conflicts < core.settings.conflictRetries()) {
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

    /**
     * Fails this call. If no connection was available, the calls queued behind it fail too, because each would
     * otherwise wait for another time-out of the pool.
     */
    private void fail(Throwable failure) {
        List<StoreCall<?, ?, ?, ?>> behind =
                Database.gotNoConnection(failure) ? core.callQueues.removeCallsBehind(this) : List.of();
        reply.completeExceptionally(failure);
        behind.forEach(call -> call.reply.completeExceptionally(failure));
    }

    private Throwable asSeenByCaller(Throwable failure, int tries) {
        if (failure instanceof WriteConflictException) {
            return new ConflictException(
                    core.describe(id) + ": another node wrote first, in " + MessageText.count(tries, "attempt"), null);
        }
        return StepFailures.asSeenByCaller(failure);
    }

    static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
    }

    /**
     * Writes the change. The future fails with {@link WriteConflictException} on a conflict, and completes on this
     * call's executor.
     */
    CompletableFuture<Void> write(InstanceChange change) {
        beginWrite();
        return environment
                .repository()
                .write(change)
                .thenAcceptAsync(
                        written -> {
                            if (!written) {
                                core.meters.conflict();
                                throw new WriteConflictException();
                            }
                        },
                        this);
    }

    @Nullable
    String idempotencyKey() {
        return request.key();
    }

    /** Notes that a step begins, and returns true. Returns false if closing the store has cut the call off. */
    synchronized boolean beginStep() {
        if (!cutOff) {
            mayHaveWritten = false;
        }
        return !cutOff;
    }

    private synchronized void beginWrite() {
        if (cutOff) {
            throw closedFailure();
        }
        mayHaveWritten = true;
    }

    UndeliveredException closedFailure() {
        return core.undelivered(UndeliveredException.Why.CLOSED, id);
    }

    /**
     * Fails the call, and keeps it from writing. A call whose step may have been committed is not failed here, so that
     * it can give its true answer.
     */
    void cutOff() {
        synchronized (this) {
            cutOff = true;
            if (mayHaveWritten) {
                return;
            }
        }
        reply.completeExceptionally(closedFailure());
    }

    /**
     * Runs a part of the call on the executor. If the executor refuses, the part runs in the current thread, because
     * the call's step may be committed already.
     */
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
        if (!isWithin(call -> call == this)) {
            outer = before;
            RUNNING.set(this);
        }
        LogScope scope = core.reporter.logScope(id);
        try (scope) {
            part.run();
        } finally {
            RUNNING.set(before);
        }
    }

    /** Thrown when another node has written the instance since it was loaded. */
    private static final class WriteConflictException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        WriteConflictException() {
            super(null, null, false, false);
        }
    }
}
