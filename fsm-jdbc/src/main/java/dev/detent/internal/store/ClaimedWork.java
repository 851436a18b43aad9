package dev.detent.internal.store;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.repository.InstanceLockedException;
import dev.detent.internal.sql.Lease;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.sql.WorkTable;
import dev.detent.internal.table.Lists;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.WorkflowStore;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One workflow's items that this node has claimed, from the claim until their result is stored. One round at a time
 * claims, renews and stores. Any thread may start a task, end one, or count the slots.
 */
final class ClaimedWork {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private static final class ActiveClaim {
        final WorkTable.Claim claim;
        final long beganAt;
        final CompletableFuture<WorkResult> result = new CompletableFuture<>();

        /** The time until which the claim is known to be this node's. The item's own thread reads it. */
        volatile long leaseEnd;

        volatile boolean isStalled;

        ActiveClaim(WorkTable.Claim claim, Lease lease) {
            this.claim = claim;
            beganAt = lease.from();
            leaseEnd = lease.until();
        }

        WorkItem workItem() {
            return claim.workItem();
        }

        /**
         * Returns whether this claim is already running the given item. Always false for timers: a step may have
         * recreated the row, and a second firing does no harm.
         */
        boolean isRunning(WorkItem other) {
            return other.kind() != ParkedWork.Kind.TIMER
                    && other.kind() == workItem().kind()
                    && other.id().equals(workItem().id())
                    && other.item().equals(workItem().item());
        }
    }

    private final StoreCore<?, ?, ?> core;
    private final long leaseMillis;
    private final long owner = ThreadLocalRandom.current().nextLong();
    private final BiFunction<WorkTable.Claim, BooleanSupplier, CompletableFuture<WorkResult>> runner;

    /** Guarded by this, as are the reserved slots. */
    private final List<ActiveClaim> activeClaims = new ArrayList<>();

    private final Map<ParkedWork.Kind, Integer> reservedSlots = new EnumMap<>(ParkedWork.Kind.class);

    /**
     * The claims whose items have ended, and whose results are not stored yet. They take no share of the concurrency.
     */
    private final EndedWork endedWork;

    private long renewedAt;

    ClaimedWork(
            StoreCore<?, ?, ?> core,
            BiFunction<WorkTable.Claim, BooleanSupplier, CompletableFuture<WorkResult>> runner) {
        this.runner = runner;
        this.core = core;
        leaseMillis = core.settings.lease().toMillis();
        endedWork = new EndedWork(core, owner);
    }

    synchronized boolean hasStarted() {
        return !activeClaims.isEmpty();
    }

    /** Returns whether an item has been started, or has a slot reserved. */
    synchronized boolean hasRunning() {
        return hasStarted() || reservedSlots.values().stream().anyMatch(slots -> slots > 0);
    }

    boolean isEmpty() {
        return !hasRunning() && endedWork.workItems().isEmpty();
    }

    /** Returns the number of slots that items of the kind take. An item that has stalled has given its slot up. */
    synchronized int slotsInUse(ParkedWork.Kind kind) {
        return reservedSlots.getOrDefault(kind, 0)
                + (int) activeClaims.stream()
                        .filter(active -> active.workItem().kind() == kind && !active.isStalled)
                        .count();
    }

    synchronized void reserve(ParkedWork.Kind kind, int slots) {
        reservedSlots.merge(kind, slots, Integer::sum);
    }

    /** Ends a reservation. The items for which it was made have been started, or will not be. */
    void release(ParkedWork.Kind kind, int slots) {
        reserve(kind, -slots);
    }

    /** Ends a step's reservation, and tells the poller. */
    void releaseTaskSlots(int slots) {
        release(ParkedWork.Kind.TASK, slots);
        core.engine.poller.noteFreeSlot();
    }

    /** Claims and starts up to {@code room} due items of the kind, and returns the number that it has started. */
    int take(ParkedWork.Kind kind, int room) {
        Lease lease = leaseFrom(core.now());
        int started = 0;
        for (WorkTable.Claim claim :
                core.database.write(sql -> core.tables.work.claim(sql, kind, core.table.version(), lease, room))) {
            ActiveClaim active = new ActiveClaim(claim, lease);
            if (addUnlessRunning(active)) {
                started++;
                if (claim.tries() > core.settings.parkAfter() && !claim.isParked()) {
                    end(
                            active,
                            WorkResult.failed(
                                    new TimeoutException("the lease of its last try ran out; its node may have died")));
                } else {
                    run(active);
                }
            }
        }
        return started;
    }

    /**
     * Starts a task that a step has claimed. If the step's write has taken so long that the lease could end before its
     * first renewal, the claim is given back instead.
     */
    void startUnlessStale(WorkTable.Claim claim, Lease lease) {
        ActiveClaim active = new ActiveClaim(claim, lease);
        if (!addUnlessRunning(active)) {
            return;
        }
        if (core.now() - lease.from() > leaseMillis / 6) {
            end(active, WorkResult.failed(new InstanceLockedException()));
        } else {
            run(active);
        }
    }

    private synchronized boolean addUnlessRunning(ActiveClaim added) {
        return activeClaims.stream().noneMatch(active -> active.isRunning(added.workItem())) && activeClaims.add(added);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The runner turns a failure into a result.
    private void run(ActiveClaim active) {
        runner.apply(active.claim, () -> core.now() < active.leaseEnd && !core.callQueues.isShut())
                .thenAccept(result -> end(active, result));
    }

    /** Leaves the result to a round, unless it is that of a task whose own commit has stored all that there is. */
    private void end(ActiveClaim active, WorkResult result) {
        if (active.workItem().kind() == ParkedWork.Kind.TASK && result.equals(WorkResult.DONE)) {
            synchronized (this) {
                activeClaims.remove(active);
            }
            core.engine.poller.noteFreeSlot();
        } else {
            active.result.complete(result);
            core.wakeSignal.signal();
        }
    }

    private synchronized List<ActiveClaim> activeNow() {
        return List.copyOf(activeClaims);
    }

    /** Renews the leases if a third of their time has passed. A store that has closed leaves them to run out. */
    void renew() {
        long now = core.now();
        if (isEmpty()) {
            renewedAt = now;
        } else if (now - renewedAt >= leaseMillis / 3 && !core.callQueues.isShut()) {
            Lease lease = leaseFrom(now);
            Map<Boolean, List<ActiveClaim>> byDelivery = activeNow().stream()
                    .collect(Collectors.partitioningBy(
                            active -> active.workItem().kind() == ParkedWork.Kind.MESSAGE));
            List<ActiveClaim> deliveries = requireNonNull(byDelivery.get(true));
            boolean keepsDeliveries = core.database.write(sql -> {
                core.tables.work.renew(
                        sql, Lists.map(requireNonNull(byDelivery.get(false)), ActiveClaim::workItem), lease);
                core.tables.work.renew(sql, endedWork.workItems(), lease);
                return core.tables.work.renew(sql, Lists.map(deliveries, ActiveClaim::workItem), lease);
            });
            // A claim that has run out may have been another node's meanwhile, even if this node has claimed it again.
            deliveries.stream()
                    .filter(active -> keepsDeliveries && now < active.leaseEnd)
                    .forEach(active -> active.leaseEnd = lease.until());
            renewedAt = now;
        }
    }

    Lease leaseFrom(long now) {
        return new Lease(owner, now, now + leaseMillis);
    }

    /** Notes which items have ended, and which have been running for a whole lease. The database is not used. */
    void collectEnded() {
        List<ActiveClaim> ended =
                activeNow().stream().filter(active -> active.result.isDone()).toList();
        synchronized (this) {
            activeClaims.removeAll(ended);
        }
        ended.forEach(active -> endedWork.add(active.claim, active.result.join()));
        for (ActiveClaim active : activeNow()) {
            if (!active.isStalled && core.now() - active.beganAt >= leaseMillis) {
                active.isStalled = true;
                ParkedWork.Kind kind = active.workItem().kind();
                core.meters.stalled(
                        kind == ParkedWork.Kind.TIMER || kind == ParkedWork.Kind.CHILD
                                ? "step"
                                : MessageText.kebabCase(kind));
                LOG.warn(
                        "{} has been running for a whole lease; only its own instance waits for it",
                        core.describe(active.workItem(), active.workItem().name()));
            }
        }
    }

    /** Stores the results of the items that {@link #collectEnded} has found. */
    void storeResults() {
        endedWork.store();
    }
}
