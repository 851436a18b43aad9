package dev.detent.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.detent.StepFailedException;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.sql.Change;
import dev.detent.internal.sql.Database;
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
final class Turn<S, E, C, R> implements Executor {
    private static final ThreadLocal<@Nullable Turn<?, ?, ?, ?>> RUNNING = new ThreadLocal<>();

    /** The pause after a conflict is random, up to a bound that doubles this often from a millisecond. */
    private static final int MOST_DOUBLINGS = 7;

    final Engine<S, E, C> engine;
    final Venue<C> venue;
    final String id;
    final CompletableFuture<R> reply = new CompletableFuture<>();
    private final Request<S, E, C, R> request;

    /** The turn whose action or listener is waiting for this one in the same thread. */
    private @Nullable Turn<?, ?, ?, ?> outer;

    private boolean mayHaveWritten;
    private boolean cutOff;

    Turn(Engine<S, E, C> engine, Venue<C> venue, Request<S, E, C, R> request) {
        this.engine = engine;
        this.venue = venue;
        this.request = request;
        id = request.id();
    }

    /** Whether this thread is in a guard, an action, a listener or a callback of a turn that passes the test. */
    static boolean isWithin(Predicate<Turn<?, ?, ?, ?>> test) {
        return Stream.<Turn<?, ?, ?, ?>>iterate(RUNNING.get(), Objects::nonNull, turn -> turn.outer)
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
                            ? venue.ledger().load(lookup)
                            : venue.ledger().loadToRead(lookup);
                })
                .thenComposeAsync(found -> request.script().apply(new Session<>(this, found)), this)
                .whenCompleteAsync(
                        (answer, thrown) -> {
                            Throwable failure = thrown == null ? null : cause(thrown);
                            if (failure instanceof Overtaken && conflicts < engine.settings.conflictRetries()) {
                                long pause = ThreadLocalRandom.current()
                                        .nextLong(1_000L << Math.min(conflicts, MOST_DOUBLINGS));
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
        List<Turn<?, ?, ?, ?>> behind =
                Database.gotNoConnection(failure) ? engine.mailboxes.removeCallsBehind(this) : List.of();
        reply.completeExceptionally(failure);
        behind.forEach(turn -> turn.reply.completeExceptionally(failure));
    }

    private Throwable asSeenByCaller(Throwable failure, int tries) {
        if (failure instanceof Overtaken) {
            return new ConflictException(
                    engine.describe(id) + ": another node wrote first, in " + Words.count(tries, "attempt"), null);
        }
        return failure instanceof StepFailedException && failure.getCause() instanceof CancellationException
                ? new CancellationException(failure.getMessage()).initCause(failure)
                : failure;
    }

    static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
    }

    /** Fails with {@link Overtaken} on a conflict. What follows it runs in this turn. */
    CompletableFuture<Void> write(Change change) {
        goOn(true);
        return venue.ledger()
                .write(change)
                .thenAcceptAsync(
                        written -> {
                            if (!written) {
                                engine.meters.conflict();
                                throw new Overtaken();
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
            venue.executor().execute(() -> runScoped(part));
        } catch (RejectedExecutionException refused) {
            runScoped(part);
        }
    }

    @SuppressWarnings("ReferenceEquality") // An executor may run one part inside another.
    private void runScoped(Runnable part) {
        Turn<?, ?, ?, ?> before = RUNNING.get();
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
    private static final class Overtaken extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Overtaken() {
            super(null, null, false, false);
        }
    }
}
