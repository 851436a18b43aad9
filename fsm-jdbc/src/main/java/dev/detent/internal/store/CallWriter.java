package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.internal.repository.InstanceLockedException;
import dev.detent.internal.repository.InstanceRepository;
import dev.detent.internal.repository.StepTransaction;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.InstanceWrite;
import dev.detent.internal.sql.Lease;
import dev.detent.internal.sql.LockChange;
import dev.detent.jdbc.CommitUnknownException;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowStore;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes for one call, and locks the call's instance while its Java actions run. A call that finds a row locked does
 * not keep a connection while it waits, but tries again after a pause. Only the call's own parts use this object.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain of futures here ends in the call's reply.
final class CallWriter {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    /** How long a call waits for a commit of its own that has had no clear answer, and that still has its locks. */
    private static final Duration WAIT_IN_DOUBT = Duration.ofMinutes(1);

    /** Without this limit, a database that is always slower than a very short lease would never run an action. */
    private static final int MAX_STALE_LOCKS = 3;

    private final StoreCall<?, ?, ?, ?> call;
    private final StoreCore<?, ?, ?> core;
    private final InstanceRepository repository;
    private final StoreRequest.LockPolicy policy;
    private @Nullable LockChange lock;

    /** The managed transaction of the running step, if it has one, and what masks that step's sensitive values. */
    private @Nullable StepTransaction transaction;

    private UnaryOperator<Throwable> redact = UnaryOperator.identity();

    /** The claims of the write that is under way. */
    private ImmediateClaims claims = ImmediateClaims.NONE;

    private boolean clearsOldLock;
    private int staleLocks;
    private int waits;
    private long waitingSince;

    CallWriter(StoreCall<?, ?, ?, ?> call, StoreRequest.LockPolicy policy) {
        this.call = call;
        this.policy = policy;
        core = call.core;
        repository = call.environment.repository();
    }

    boolean hasLock() {
        return lock != null;
    }

    /** Returns whether the call may go on in spite of a stored lock, because this store has left that lock behind. */
    boolean overrides(InstanceRow lockedRow) {
        clearsOldLock = core.locks.isLeftBehind(lockedRow.stamp());
        return clearsOldLock;
    }

    int waits() {
        return waits;
    }

    /** Notes that the call has found its instance locked, and returns whether it is to try again. */
    boolean keepsWaiting() {
        boolean mayWait = hasWaitedLessThan(core.settings.lockTimeout());
        if (!mayWait) {
            call.timeOutCallsBehind();
        }
        return switch (policy) {
            case WAIT -> mayWait;
            case SKIP -> mayWait && hasLock();
            case PERSIST, IGNORE -> true;
        };
    }

    private boolean hasWaitedLessThan(Duration limit) {
        if (waits++ == 0) {
            waitingSince = System.nanoTime();
        }
        return System.nanoTime() - waitingSince < limit.toNanos();
    }

    /**
     * Locks the instance, and returns its row as it then is. The future fails with {@link InstanceLockedException} if
     * another call has come first, or if taking the lock has lasted so long that the lock could end before its renewal.
     *
     * @param row the row as it was loaded; null for an instance that is not stored yet
     */
    CompletableFuture<Optional<InstanceRow>> lock(@Nullable InstanceRow row) {
        core.recentRows.forget(call.id);
        boolean isJoined = repository.pendingReports().isPresent();
        if (isJoined && row != null) {
            // The caller's transaction has locked the row itself.
            return completedFuture(Optional.of(row));
        }
        Lease lease = core.locks.newLease();
        LockChange change = new LockChange(call.id, row == null ? null : row.stamp(), lease.owner(), lease);
        return send(change, repository.write(change), null).thenApply(isTaken -> {
            if (!isTaken) {
                throw new InstanceLockedException();
            }
            lock = change;
            waits = 0;
            if (!isJoined) {
                if (core.locks.isStale(lease) && staleLocks++ < MAX_STALE_LOCKS) {
                    throw new InstanceLockedException();
                }
                core.locks.add(change, policy == StoreRequest.LockPolicy.WAIT);
            }
            return Optional.ofNullable(row).map(loaded -> loaded.withStamp(lease.owner()));
        });
    }

    /** Returns whether the call's steps begin managed transactions, as they do unless the call is in its caller's. */
    boolean managesTransactions() {
        return core.engine.settings.transactions() != null
                && repository.pendingReports().isEmpty();
    }

    /** Begins the managed transaction that the next {@link #write} commits. That must happen in this thread. */
    StepTransaction beginTransaction(UnaryOperator<Throwable> redaction) {
        redact = redaction;
        transaction = new StepTransaction(
                requireNonNull(core.engine.settings.transactions()), core.database, core.tables, call.id);
        return transaction;
    }

    /** Rolls the managed transaction back, if one is open. */
    void rollBack() {
        Optional.ofNullable(transaction).ifPresent(StepTransaction::rollBack);
        transaction = null;
    }

    /**
     * Writes the change, which also ends the lock, and gives it with the claims that were stored. The future fails with
     * {@link WriteConflictException} on a conflict, and completes on the call's executor.
     */
    CompletableFuture<InstanceChange> write(InstanceChange given) {
        InstanceChange unlocking = given.unlocking(hasLock() || clearsOldLock);
        InstanceChange change = given.schedulesWork() ? unlocking.traced(call.traceHeaders()) : unlocking;
        core.recentRows.forget(call.id);
        call.beginWrite();
        // A task must not begin before the commit of the caller's transaction.
        claims = repository.pendingReports().isPresent()
                ? ImmediateClaims.NONE
                : ImmediateClaims.reserveFor(change, core);
        return completedFuture(change.claiming(claims.leases))
                .thenCompose(this::commit)
                .thenApply(isWritten -> {
                    if (!isWritten) {
                        core.meters.conflict();
                        throw new WriteConflictException();
                    }
                    forgetLock();
                    clearsOldLock = false;
                    waits = 0;
                    ImmediateClaims stored = takeClaims();
                    stored.start(change.trace());
                    return change.claiming(stored.leases);
                })
                .whenComplete((written, failure) -> takeClaims().release());
    }

    private CompletableFuture<Boolean> commit(InstanceChange change) {
        StepTransaction own = transaction;
        transaction = null;
        return own == null ? send(change, repository.write(change), null) : completedFuture(own.commit(change, redact));
    }

    private ImmediateClaims takeClaims() {
        ImmediateClaims taken = claims;
        claims = ImmediateClaims.NONE;
        return taken;
    }

    /**
     * Follows a write, and repeats it for as long as a row is locked and the call may wait.
     *
     * @param doubt the failure of an earlier try that may have been committed, if there was one
     */
    private CompletableFuture<Boolean> send(
            InstanceWrite write, CompletableFuture<Boolean> sent, @Nullable Throwable doubt) {
        return sent.handleAsync(
                        (isWritten, thrown) -> thrown == null
                                ? completedFuture(isWritten)
                                : retry(write, StoreCall.cause(thrown), doubt),
                        call)
                .thenCompose(Function.identity());
    }

    private CompletableFuture<Boolean> retry(InstanceWrite write, Throwable failure, @Nullable Throwable earlierDoubt) {
        boolean isLock = write instanceof LockChange;
        if (write instanceof LockChange unsure && failure instanceof CommitUnknownException) {
            core.locks.leaveBehind(unsure);
        }
        if (isLock && failure instanceof CommitUnknownException && !Database.isLockTimeout(failure)) {
            return failedFuture(new StoreException(
                    "the instance could not be locked: " + failure.getMessage(), failure.getCause()));
        }
        Throwable doubt =
                earlierDoubt == null && !isLock && failure instanceof CommitUnknownException ? failure : earlierDoubt;
        if (!Database.isLockTimeout(failure) || (doubt != null && !hasWaitedLessThan(WAIT_IN_DOUBT))) {
            return failedFuture(requireNonNullElse(doubt, failure));
        }
        if (doubt == null && !(call.beginStep() && keepsWaiting())) {
            return failedFuture(new InstanceLockedException());
        }
        InstanceWrite next = doubt == null ? withoutClaims(write) : write;
        CompletableFuture<Boolean> again = call.pauseForLock()
                .thenComposeAsync(
                        paused -> {
                            if (doubt == null && !isLock) {
                                call.beginWrite();
                            }
                            return repository.writeAlone(next);
                        },
                        call);
        return send(next, again, doubt);
    }

    /** Frees the slots of a write that has to wait for a row, and leaves its tasks to a poll. */
    private InstanceWrite withoutClaims(InstanceWrite write) {
        takeClaims().release();
        return write instanceof InstanceChange change ? change.claiming(Map.of()) : write;
    }

    /** Releases the lock of a step that has written nothing, if there is one, and then runs what follows. */
    void unlockAndThen(Runnable next) {
        LockChange taken = lock;
        if (taken == null) {
            next.run();
            return;
        }
        forgetLock();
        completedFuture(taken.undone())
                .thenCompose(repository::write)
                .whenCompleteAsync(
                        (isWritten, failure) -> {
                            if (failure != null) {
                                core.locks.leaveBehind(taken);
                                LOG.debug("{} stays locked until its lock runs out", core.describe(call.id), failure);
                            }
                            next.run();
                        },
                        call);
    }

    private void forgetLock() {
        Optional.ofNullable(lock).ifPresent(core.locks::remove);
        lock = null;
    }

    /** Thrown when another node has written the instance since it was loaded. */
    static final class WriteConflictException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        WriteConflictException() {
            super(null, null, false, false);
        }
    }
}
