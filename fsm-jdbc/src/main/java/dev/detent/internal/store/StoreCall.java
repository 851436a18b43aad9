package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.repository.InstanceLockedException;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.step.StepFailures;
import dev.detent.internal.threads.CallerThreadExecutor;
import dev.detent.jdbc.ConflictException;
import dev.detent.jdbc.StoreTracer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One call to the store, from when its id's earlier calls have ended until it is answered. This object is also the
 * executor of the call's parts, which run one after another with the instance in the logging context (MDC).
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain of futures here ends in the reply.
final class StoreCall<S, E, C, R> implements Executor {
    /**
     * A call whose parts a thread is running.
     *
     * @param outer the call whose action or listener is waiting for this call in the same thread, if any
     * @param followingParts the parts that those have made ready, and that the thread runs next
     */
    private record Running(
            StoreCall<?, ?, ?, ?> call, @Nullable Running outer, Queue<Runnable> followingParts) {}

    private static final ThreadLocal<@Nullable Running> RUNNING = new ThreadLocal<>();

    /** The pause after a conflict is random, up to a bound that doubles this often from a millisecond. */
    private static final int MAX_DOUBLINGS = 7;

    final StoreCore<S, E, C> core;
    final CallEnvironment<C> environment;
    final String id;
    final CompletableFuture<R> reply = new CompletableFuture<>();
    final CallWriter writer;

    /** When the call was made, on the workflow's clock. */
    final long time;

    private final StoreRequest<S, E, C, R> request;
    private final StoreTracer.Span span;
    private final long madeAt = System.nanoTime();

    /** The reads that have left the queue, to be answered before this call's next try. */
    private volatile List<StoreCall<?, ?, ?, ?>> overdueReads = List.of();

    private int conflicts;
    private boolean mayHaveWritten;

    /** The failure with which the call has been cut off, if it has been. */
    private @Nullable RuntimeException cutOffBy;

    @SuppressWarnings("ReferenceEquality") // An untraced call spares itself a callback.
    StoreCall(StoreCore<S, E, C> core, CallEnvironment<C> environment, StoreRequest<S, E, C, R> request) {
        this.core = core;
        this.environment = environment;
        this.request = request;
        id = request.id();
        time = core.now();
        writer = new CallWriter(this, request.lockPolicy());
        String spanName = request.spanName();
        span = spanName == null
                ? StoreTracer.Span.NONE
                : core.startSpan(StoreTracer.Kind.STEP, id, spanName, request.trace());
        if (span != StoreTracer.Span.NONE) {
            reply.whenComplete(
                    (answer, failure) -> span.end(failure == null ? null : SensitiveValues.NONE.redact(failure)));
        }
    }

    /**
     * Returns whether this thread is in a guard, an action, a listener or a callback of a call that passes the test.
     */
    static boolean isWithin(Predicate<StoreCall<?, ?, ?, ?>> test) {
        for (Running running = RUNNING.get(); running != null; running = running.outer()) {
            if (test.test(running.call())) {
                return true;
            }
        }
        return false;
    }

    /**
     * Begins the call.
     *
     * @param next runs once the call is answered
     */
    void begin(Runnable next) {
        CompletableFuture.completedFuture(id)
                .thenComposeAsync(same -> load(), this)
                .thenComposeAsync(found -> request.script().apply(new InstanceSession<>(this, found)), this)
                .whenCompleteAsync(
                        (answer, thrown) -> writer.unlockAndThen(() -> conclude(answer, thrown, next)), this);
    }

    private CompletableFuture<InstanceReader.Found> load() {
        if (!beginStep()) {
            throw cutOffFailure();
        }
        Optional<InstanceReader.Found> recent = request.loading() == StoreRequest.Loading.RECENT_OR_STORED
                ? core.recentRows.take(id)
                : Optional.empty();
        if (recent.isPresent()) {
            return CompletableFuture.completedFuture(recent.get());
        }
        var lookup = new InstanceReader.Lookup(id, request.key(), request.loading() == StoreRequest.Loading.FOR_START);
        return mayWrite()
                ? environment.repository().load(lookup)
                : environment.repository().loadToRead(lookup);
    }

    /** Returns the headers to store with the work that the call schedules. */
    Map<String, String> traceHeaders() {
        return request.spanName() == null ? request.trace() : span.headers();
    }

    boolean mayWrite() {
        return request.mayWrite();
    }

    /** Answers the call, or begins it again if it has lost to another node. */
    private void conclude(R answer, @Nullable Throwable thrown, Runnable next) {
        Throwable failure = thrown == null ? null : cause(thrown);
        if (failure instanceof CallWriter.WriteConflictException
                && (conflicts < core.settings.conflictRetries()
                        || request.lockPolicy() == StoreRequest.LockPolicy.PERSIST)) {
            afterPause(conflicts++).execute(() -> begin(next));
        } else if (failure instanceof InstanceLockedException && writer.keepsWaiting()) {
            pauseForLock().thenRun(() -> begin(next));
        } else {
            if (failure == null) {
                reply.complete(answer);
            } else {
                fail(asSeenByCaller(failure));
            }
            next.run();
        }
    }

    /** Returns a future of the time to try again, for a call that has found its instance locked and keeps waiting. */
    CompletableFuture<Void> pauseForLock() {
        CompletableFuture<Void> paused = CompletableFuture.runAsync(() -> {}, afterPause(writer.waits()));
        for (StoreCall<?, ?, ?, ?> read : overdueReads) {
            CompletableFuture<Void> answered = new CompletableFuture<>();
            paused.thenRun(() -> read.begin(() -> answered.complete(null)));
            paused = answered;
        }
        return paused.thenRun(() -> overdueReads = List.of());
    }

    /** Returns an executor that begins after a random pause, which is the longer the more pauses have come before. */
    private static Executor afterPause(int earlierPauses) {
        long pause = ThreadLocalRandom.current().nextLong(1_000L << Math.min(earlierPauses, MAX_DOUBLINGS));
        return CompletableFuture.delayedExecutor(pause, TimeUnit.MICROSECONDS, Runnable::run);
    }

    /**
     * Fails this call. If no connection was available, the calls queued behind it fail too, because each would
     * otherwise wait for another time-out of the pool.
     */
    private void fail(Throwable failure) {
        List<StoreCall<?, ?, ?, ?>> behind =
                Database.gotNoConnection(failure) ? core.callQueues.removeCallsBehind(this, call -> true) : List.of();
        reply.completeExceptionally(failure);
        behind.forEach(call -> call.reply.completeExceptionally(failure));
    }

    /**
     * Fails the callers that have been queued for the whole lock time-out, once this call has found the instance locked
     * for that long. Otherwise each would wait for a time-out of its own, or for ever behind a task's result. Such a
     * result also lets the reads that are as old go first, because their caller may be the one who has the lock.
     */
    void timeOutCallsBehind() {
        long latest = System.nanoTime() - core.settings.lockTimeout().toNanos();
        core.callQueues
                .removeCallsBehind(
                        this,
                        call -> call.request.lockPolicy() == StoreRequest.LockPolicy.WAIT && call.madeAt - latest <= 0)
                .forEach(call -> call.reply.completeExceptionally(call.asSeenByCaller(new InstanceLockedException())));
        if (request.lockPolicy() == StoreRequest.LockPolicy.PERSIST) {
            overdueReads =
                    core.callQueues.removeCallsBehind(this, call -> !call.mayWrite() && call.madeAt - latest <= 0);
        }
    }

    private Throwable asSeenByCaller(Throwable failure) {
        if (failure instanceof CallWriter.WriteConflictException) {
            return new ConflictException(
                    core.describe(id) + ": another node wrote first, in " + MessageText.count(conflicts + 1, "attempt"),
                    null);
        }
        if (failure instanceof InstanceLockedException && request.lockPolicy() == StoreRequest.LockPolicy.WAIT) {
            return new ConflictException(
                    core.describe(id)
                            + " is locked by another step or transaction, and the wait for the lock has timed out"
                            + " after "
                            + core.settings.lockTimeout().toMillis() + " ms",
                    null);
        }
        return StepFailures.asSeenByCaller(failure);
    }

    static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
    }

    /** Notes that nothing of the current step is written, and returns true unless the call has been cut off. */
    synchronized boolean beginStep() {
        if (cutOffBy == null) {
            mayHaveWritten = false;
        }
        return cutOffBy == null;
    }

    synchronized void beginWrite() {
        if (cutOffBy != null) {
            throw cutOffBy;
        }
        mayHaveWritten = true;
    }

    /** Returns the failure of a call that has been cut off. */
    synchronized RuntimeException cutOffFailure() {
        return requireNonNull(cutOffBy);
    }

    /** Cuts the call off because the store is closing. */
    void cutOff() {
        cutOff(core.undelivered(UndeliveredException.Why.CLOSED, id));
        overdueReads.forEach(StoreCall::cutOff);
    }

    /**
     * Fails the call, and keeps it from writing. A call whose step may have been committed is not failed here, so that
     * it can give its true answer.
     */
    void cutOff(RuntimeException failure) {
        synchronized (this) {
            cutOffBy = failure;
            if (mayHaveWritten) {
                return;
            }
        }
        reply.completeExceptionally(failure);
    }

    /**
     * Runs a part of the call on the executor. If the executor refuses, the part runs in the current thread, because
     * the call's step may be committed already. A part that another has made ready stays in the same thread of a pool,
     * which spares waking a second thread.
     */
    @Override
    public void execute(Runnable part) {
        Running running = RUNNING.get();
        if (running != null && equals(running.call()) && !(environment.executor() instanceof CallerThreadExecutor)) {
            running.followingParts().add(part);
            return;
        }
        try {
            environment.executor().execute(() -> runScoped(part));
        } catch (RejectedExecutionException refused) {
            runScoped(part);
        }
    }

    private void runScoped(Runnable first) {
        Running running = new Running(this, RUNNING.get(), new ArrayDeque<>(1));
        LogScope scope = core.reporter.logScope(id);
        try (scope) {
            RUNNING.set(running);
            span.inScope(() -> {
                for (Runnable part = first;
                        part != null;
                        part = running.followingParts().poll()) {
                    part.run();
                }
                return this;
            });
        } finally {
            RUNNING.set(running.outer());
        }
    }
}
