package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.sql.Lease;
import dev.detent.internal.sql.LockChange;
import dev.detent.jdbc.WorkflowStore;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The locks that one store has on instances whose actions are running. A lock lasts for a third of a lease, and is
 * renewed while its step runs, so the locks of a node that has died or is paused soon end. Thread-safe.
 */
final class InstanceLocks {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private static final int MAX_LEFT_BEHIND = 10_000;

    private final StoreCore<?, ?, ?> core;
    private final long lifeMillis;

    /** For each lock, the time at which its step is reported as stalled, or {@link PendingWork#NEVER}. */
    private final Map<LockChange, Long> stallTimes = new ConcurrentHashMap<>();

    /** The owners of this store's locks that may still be stored, although their steps have ended. Oldest first. */
    private final Set<Long> leftBehind = new LinkedHashSet<>();

    private final AtomicBoolean isRenewalScheduled = new AtomicBoolean();

    InstanceLocks(StoreCore<?, ?, ?> core) {
        this.core = core;
        lifeMillis = Math.max(1, core.settings.lease().toMillis() / 3);
    }

    Lease newLease() {
        long now = core.now();
        return new Lease(ThreadLocalRandom.current().nextLong(), now, now + lifeMillis);
    }

    /** Returns whether so little is left of a new lock that it could end before its first renewal. */
    boolean isStale(Lease lease) {
        return core.now() - lease.from() > lifeMillis / 2;
    }

    /**
     * Renews the lock from now on.
     *
     * @param reportsStall false for a worker's step, which the poller watches
     */
    void add(LockChange lock, boolean reportsStall) {
        stallTimes.put(lock, reportsStall ? core.now() + core.settings.lease().toMillis() : PendingWork.NEVER);
        scheduleRenewal();
    }

    void remove(LockChange lock) {
        stallTimes.remove(lock);
    }

    /**
     * Notes that a lock could not be released, as in an outage. This store's later calls need not wait for that lock.
     */
    synchronized void leaveBehind(LockChange lock) {
        leftBehind.add(lock.owner());
        if (leftBehind.size() > MAX_LEFT_BEHIND) {
            leftBehind.remove(leftBehind.iterator().next());
        }
    }

    synchronized boolean isLeftBehind(long owner) {
        return leftBehind.contains(owner);
    }

    /** Lets the remaining locks run out, because the store has closed and their steps will not be committed. */
    void abandonAll() {
        stallTimes.clear();
    }

    private void scheduleRenewal() {
        if (!stallTimes.isEmpty() && !isRenewalScheduled.getAndSet(true)) {
            CompletableFuture.delayedExecutor(Math.max(1, lifeMillis / 3), TimeUnit.MILLISECONDS, core.engine.threads)
                    .execute(() -> {
                        renew();
                        isRenewalScheduled.set(false);
                        scheduleRenewal();
                    });
        }
    }

    private void renew() {
        long now = core.now();
        stallTimes.forEach((lock, stallTime) -> {
            if (stallTime <= now && stallTimes.replace(lock, stallTime, PendingWork.NEVER)) {
                core.meters.stalled("step");
                LOG.warn(
                        "{}: a step has been running for a whole lease, and the instance waits for it",
                        core.describe(lock.id()));
            }
        });
        List<LockChange> ageing = stallTimes.keySet().stream()
                .filter(lock -> requireNonNull(lock.lease()).from() <= now - lifeMillis / 6)
                .toList();
        try {
            if (!ageing.isEmpty()) {
                core.database.write(sql -> {
                    core.tables.locks.renew(sql, ageing, now + lifeMillis);
                    return ageing;
                });
            }
        } catch (RuntimeException failure) {
            LOG.warn("{}: the locks of running steps could not be renewed", core.table.name(), failure);
        }
    }
}
