package dev.detent.internal.store;

import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds what is due and has it done. It goes in rounds, one at a time: note what has ended, keep the rest leased, and
 * claim as much as there is room for. A round begins at each poll, and at once when this node adds or ends a chore.
 */
final class WorkPoller {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final StoreCore<?, ?, ?> engine;
    private final WorkItemExecutor<?, ?, ?> workExecutor;
    private final ClaimedWork claims;

    /** Short enough for a lease to be renewed in time. */
    private final long nanosBetweenRounds;

    private volatile boolean stopping;

    WorkPoller(StoreCore<?, ?, ?> engine, WorkItemExecutor<?, ?, ?> workExecutor) {
        this.engine = engine;
        this.workExecutor = workExecutor;
        claims = new ClaimedWork(engine);
        nanosBetweenRounds = Math.min(
                engine.settings.pollInterval().toNanos(),
                engine.settings.lease().toNanos() / 3);
    }

    void runUntilStopped() {
        try {
            boolean wasFailing = false;
            while (!stopping) {
                long heard = engine.wakeSignal.rings();
                wasFailing = !tryRound(wasFailing);
                engine.wakeSignal.awaitAfter(heard, nanosBetweenRounds);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An outage is logged once, and not at every poll. */
    private boolean tryRound(boolean wasFailing) {
        try {
            round();
            return true;
        } catch (RuntimeException failure) {
            if (!wasFailing) {
                LOG.warn("{}: the workers cannot use the database, and will keep trying", engine.table.name(), failure);
            }
            return false;
        }
    }

    void runUntilIdle() {
        try {
            for (long heard = engine.wakeSignal.rings(); !stopping && round(); heard = engine.wakeSignal.rings()) {
                engine.wakeSignal.awaitAfter(heard, nanosBetweenRounds);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Claims no more, and waits for what is running. What does not end in time is claimed again when its lease ends.
     *
     * @param deadline on {@link System#nanoTime()}
     */
    void stop(long deadline) throws InterruptedException {
        stopping = true;
        engine.wakeSignal.ring();
        try {
            for (long heard = engine.wakeSignal.rings();
                    round() && deadline - System.nanoTime() > 0;
                    heard = engine.wakeSignal.rings()) {
                engine.wakeSignal.awaitAfter(heard, Math.min(nanosBetweenRounds, deadline - System.nanoTime()));
            }
        } catch (StoreException failure) {
            LOG.warn("{}: some work was not marked as done, and will be done again", engine.table.name(), failure);
        }
    }

    /** Returns false if nothing is running, and nothing was due. */
    @SuppressWarnings("FutureReturnValueIgnored") // Ringing cannot fail.
    private synchronized boolean round() {
        workExecutor.timeOutAttempts(engine.now());
        claims.settle();
        claims.renew();
        for (ParkedWork.Kind kind : ParkedWork.Kind.values()) {
            if (!stopping && workExecutor.takes(kind)) {
                long now = engine.now();
                claims.take(kind, now, workItem -> workExecutor.run(workItem, now))
                        .forEach(run -> run.whenComplete((result, failure) -> engine.wakeSignal.ring()));
            }
        }
        return !claims.isEmpty();
    }
}
