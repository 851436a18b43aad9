package dev.detent.internal.store;

import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the work items that are due and has them run. The poller works in rounds, one at a time. A round stores the
 * results of the items that have ended, renews the leases of the others, and claims as many new items as there is room
 * for. A round begins at each poll, and at once when this node adds or ends a work item.
 */
final class WorkPoller {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final StoreCore<?, ?, ?> core;
    private final WorkItemExecutor<?, ?, ?> workExecutor;
    private final ClaimedWork claims;

    /** The longest pause between rounds, which is short enough for a lease to be renewed in time. */
    private final long nanosBetweenRounds;

    private volatile boolean stopping;

    WorkPoller(StoreCore<?, ?, ?> core, WorkItemExecutor<?, ?, ?> workExecutor) {
        this.core = core;
        this.workExecutor = workExecutor;
        claims = new ClaimedWork(core);
        nanosBetweenRounds = Math.min(
                core.settings.pollInterval().toNanos(), core.settings.lease().toNanos() / 3);
    }

    void runUntilStopped() {
        try {
            boolean wasFailing = false;
            while (!stopping) {
                long seen = core.wakeSignal.signalCount();
                wasFailing = !tryRound(wasFailing);
                core.wakeSignal.awaitAfter(seen, nanosBetweenRounds);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Runs a round, and returns whether it succeeded. An outage is logged once, and not at every poll. */
    private boolean tryRound(boolean wasFailing) {
        try {
            round();
            return true;
        } catch (RuntimeException failure) {
            if (!wasFailing) {
                LOG.warn("{}: the workers cannot use the database, and will keep trying", core.table.name(), failure);
            }
            return false;
        }
    }

    void runUntilIdle() {
        try {
            for (long seen = core.wakeSignal.signalCount();
                    !stopping && round();
                    seen = core.wakeSignal.signalCount()) {
                core.wakeSignal.awaitAfter(seen, nanosBetweenRounds);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Stops claiming work, and waits for the items that are running. An item that does not end in time is claimed again
     * when its lease ends.
     *
     * @param deadline a value of {@link System#nanoTime()}
     */
    void stop(long deadline) throws InterruptedException {
        stopping = true;
        core.wakeSignal.signal();
        try {
            for (long seen = core.wakeSignal.signalCount();
                    round() && deadline - System.nanoTime() > 0;
                    seen = core.wakeSignal.signalCount()) {
                core.wakeSignal.awaitAfter(seen, Math.min(nanosBetweenRounds, deadline - System.nanoTime()));
            }
        } catch (StoreException failure) {
            LOG.warn("{}: some work was not marked as done, and will be done again", core.table.name(), failure);
        }
    }

    /** Runs one round. Returns false if nothing is running, and nothing was due. */
    @SuppressWarnings("FutureReturnValueIgnored") // Signalling cannot fail.
    private synchronized boolean round() {
        workExecutor.timeOutAttempts(core.now());
        claims.storeResults();
        claims.renew();
        for (ParkedWork.Kind kind : ParkedWork.Kind.values()) {
            if (!stopping && workExecutor.takes(kind)) {
                long now = core.now();
                claims.take(kind, now, workItem -> workExecutor.run(workItem, now))
                        .forEach(run -> run.whenComplete((result, failure) -> core.wakeSignal.signal()));
            }
        }
        return !claims.isEmpty();
    }
}
