package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.Lease;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.sql.WorkTable;
import dev.detent.internal.sql.dialect.WorkFilter;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.WorkflowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The work items that this node has claimed, from the claim until their result is stored. Not thread-safe. */
final class ClaimedWork {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    // A work item that fails is due again after a second, then after twice that, and so on up to about four minutes.
    private static final long FIRST_PAUSE = 1_000;
    private static final int MAX_DOUBLINGS = 8;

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
    private long renewedAt;

    ClaimedWork(StoreCore<?, ?, ?> core) {
        this.core = core;
        settings = core.settings;
        table = core.work;
    }

    boolean isEmpty() {
        return activeClaims.isEmpty();
    }

    /**
     * Claims and starts as many due items of the kind as the concurrency limit allows, and returns their futures. A
     * poll that finds nothing takes no lock.
     */
    List<CompletableFuture<?>> take(ParkedWork.Kind kind, long now, Function<WorkItem, CompletableFuture<?>> runner) {
        int room = settings.concurrency()
                - (int) activeClaims.stream()
                        .filter(active -> active.workItem().kind() == kind)
                        .count();
        int version = core.table.version();
        if (room <= 0
                || core.database
                        .read(sql -> WorkTable.withDueItems(
                                sql, List.of(new WorkFilter(table.workflow(), kind, now, version))))
                        .isEmpty()) {
            return List.of();
        }
        List<CompletableFuture<?>> runs = new ArrayList<>();
        for (WorkTable.Claim claim :
                core.database.write(sql -> table.claim(sql, kind, version, leaseFrom(now), room))) {
            if (activeClaims.stream().noneMatch(active -> active.isRunning(claim.workItem()))) {
                CompletableFuture<?> run = claim.tries() <= settings.parkAfter()
                        ? runner.apply(claim.workItem())
                        : failedFuture(
                                new TimeoutException("the lease of its last try ran out; its node may have died"));
                activeClaims.add(new ActiveClaim(claim.workItem(), claim.tries(), run));
                runs.add(run);
            }
        }
        return runs;
    }

    void renew() {
        long now = core.now();
        if (activeClaims.isEmpty()) {
            renewedAt = now;
        } else if (now - renewedAt >= settings.lease().toMillis() / 3) {
            core.database.write(sql -> {
                table.renew(
                        sql, activeClaims.stream().map(ActiveClaim::workItem).toList(), leaseFrom(now));
                return now;
            });
            renewedAt = now;
        }
    }

    private Lease leaseFrom(long now) {
        return new Lease(owner, now, now + settings.lease().toMillis());
    }

    /**
     * Stores the results of the work items that have ended. The row of a timer that fired needs no deletion, because
     * the timer's step has deleted it.
     */
    void storeResults() {
        List<ActiveClaim> ended =
                activeClaims.stream().filter(active -> active.run().isDone()).toList();
        List<WorkItem> done = ended.stream()
                .filter(active ->
                        active.failure().isEmpty() && active.workItem().kind() != ParkedWork.Kind.TIMER)
                .map(ActiveClaim::workItem)
                .toList();
        if (!done.isEmpty()) {
            core.database.write(sql -> {
                table.remove(sql, done);
                return done;
            });
        }
        for (ActiveClaim active : ended) {
            active.failure().ifPresent(failure -> fail(active.workItem(), active.tries(), failure));
            activeClaims.remove(active);
        }
    }

    private void fail(WorkItem workItem, int tries, Throwable failure) {
        String what = core.describe(workItem.id()) + ": the " + MessageText.kebabCase(workItem.kind()) + " "
                + quote(MessageText.printable(workItem.name()));
        long now = core.now();
        if (tries < settings.parkAfter()) {
            long until = now + (FIRST_PAUSE << Math.min(tries - 1, MAX_DOUBLINGS));
            core.database.write(sql -> {
                table.postpone(sql, owner, workItem, failure.toString(), until);
                return until;
            });
            // A failed step has been reported in the workflow's own log already.
            if (!(failure instanceof StepFailedException)) {
                LOG.warn("{} failed, and will be tried again", what, failure);
            }
        } else if (core.database.write(sql -> table.park(sql, owner, workItem, failure.toString(), now))) {
            core.meters.parked(workItem.kind());
            LOG.error("{} is parked after failing {}", what, MessageText.count(tries, "time"), failure);
        }
    }
}
