package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.Backoff;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.Lease;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.sql.WorkTable;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One workflow's items that this node has claimed, from the claim until their result is stored. Not thread-safe. */
final class ClaimedWork {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private record ActiveClaim(WorkItem workItem, int tries, CompletableFuture<?> run) {
        Optional<Throwable> failure() {
            return run.handle((result, thrown) -> Optional.ofNullable(thrown).map(StoreCall::cause))
                    .join();
        }

        /**
         * Returns whether this claim is already running the given item. Always false for timers: a step may have
         * recreated the row, and a second firing does no harm.
         */
        boolean isRunning(WorkItem other) {
            return workItem.kind() != ParkedWork.Kind.TIMER
                    && workItem.id().equals(other.id())
                    && workItem.item().equals(other.item());
        }
    }

    private final StoreCore<?, ?, ?> core;
    private final StoreSettings settings;
    private final WorkTable table;
    private final long owner = ThreadLocalRandom.current().nextLong();
    private final List<ActiveClaim> activeClaims = new ArrayList<>();

    /**
     * The claims whose items have ended, and whose results are not stored yet. They take no share of the concurrency.
     */
    private final List<ActiveClaim> endedClaims = new ArrayList<>();

    private long renewedAt;

    ClaimedWork(StoreCore<?, ?, ?> core) {
        this.core = core;
        settings = core.settings;
        table = core.work;
    }

    boolean isEmpty() {
        return activeClaims.isEmpty() && endedClaims.isEmpty();
    }

    /** Returns the number of items of the kind that were running at the last {@link #collectEnded}, or began since. */
    int running(ParkedWork.Kind kind) {
        return (int) activeClaims.stream()
                .filter(active -> active.workItem().kind() == kind)
                .count();
    }

    /** Claims and starts up to {@code room} due items of the kind. */
    @SuppressWarnings("FutureReturnValueIgnored") // Signalling cannot fail.
    void take(ParkedWork.Kind kind, long now, int room, Function<WorkItem, CompletableFuture<?>> runner) {
        int version = core.table.version();
        for (WorkTable.Claim claim :
                core.database.write(sql -> table.claim(sql, kind, version, leaseFrom(now), room))) {
            if (activeClaims.stream().noneMatch(active -> active.isRunning(claim.workItem()))) {
                CompletableFuture<?> run = claim.tries() <= settings.parkAfter()
                        ? runner.apply(claim.workItem())
                        : failedFuture(
                                new TimeoutException("the lease of its last try ran out; its node may have died"));
                activeClaims.add(new ActiveClaim(claim.workItem(), claim.tries(), run));
                run.whenComplete((result, failure) -> core.wakeSignal.signal());
            }
        }
    }

    void renew() {
        long now = core.now();
        if (isEmpty()) {
            renewedAt = now;
        } else if (now - renewedAt >= settings.lease().toMillis() / 3) {
            List<WorkItem> claimed = Stream.concat(activeClaims.stream(), endedClaims.stream())
                    .map(ActiveClaim::workItem)
                    .toList();
            core.database.write(sql -> {
                table.renew(sql, claimed, leaseFrom(now));
                return now;
            });
            renewedAt = now;
        }
    }

    private Lease leaseFrom(long now) {
        return new Lease(owner, now, now + settings.lease().toMillis());
    }

    /** Notes which items have ended. The database is not used. */
    void collectEnded() {
        List<ActiveClaim> ended =
                activeClaims.stream().filter(active -> active.run().isDone()).toList();
        activeClaims.removeAll(ended);
        endedClaims.addAll(ended);
    }

    /**
     * Stores the results of the items that {@link #collectEnded} has found. Returns false if some are left, because
     * another transaction has locked a row. Waiting for that lock would stop the poller for all workflows.
     */
    boolean storeResults() {
        try {
            storeSuccesses();
            for (ActiveClaim ended : List.copyOf(endedClaims)) {
                fail(ended.workItem(), ended.tries(), ended.failure().orElseThrow());
                endedClaims.remove(ended);
            }
            return true;
        } catch (StoreException failure) {
            if (Database.isLockTimeout(failure)) {
                return false;
            }
            throw failure;
        }
    }

    /** Deletes the items that succeeded. The row of a timer needs no deletion, because the timer's step deleted it. */
    private void storeSuccesses() {
        List<WorkItem> done = endedClaims.stream()
                .filter(ended -> ended.failure().isEmpty() && ended.workItem().kind() != ParkedWork.Kind.TIMER)
                .map(ActiveClaim::workItem)
                .toList();
        if (!done.isEmpty()) {
            writeUnlessLocked(sql -> {
                table.remove(sql, done);
                return done;
            });
        }
        endedClaims.removeIf(ended -> ended.failure().isEmpty());
    }

    private <T> T writeUnlessLocked(Database.Work<T> work) {
        return core.database.write(sql -> {
            sql.giveUpOnLocks();
            return work.run(sql);
        });
    }

    private void fail(WorkItem workItem, int tries, Throwable failure) {
        String what = core.describe(workItem.id()) + ": the " + MessageText.kebabCase(workItem.kind()) + " "
                + quote(MessageText.printable(workItem.name()));
        long now = core.now();
        if (tries < settings.parkAfter()) {
            long until = now + Backoff.STORED.pauseAfter(tries);
            writeUnlessLocked(sql -> {
                table.postpone(sql, owner, workItem, failure.toString(), until);
                return until;
            });
            // A failed step has been reported in the workflow's own log already.
            if (!(failure instanceof StepFailedException)) {
                LOG.warn("{} failed, and will be tried again", what, failure);
            }
        } else if (writeUnlessLocked(sql -> table.park(sql, owner, workItem, failure.toString(), now))) {
            core.meters.parked(workItem.kind());
            LOG.error("{} is parked after failing {}", what, MessageText.count(tries, "time"), failure);
        }
    }
}
