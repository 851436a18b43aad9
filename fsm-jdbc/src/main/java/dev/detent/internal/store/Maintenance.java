package dev.detent.internal.store;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.DeploymentTables;
import dev.detent.internal.sql.JournalTable;
import dev.detent.internal.sql.Lease;
import dev.detent.internal.sql.ValueTable;
import dev.detent.internal.version.VersionRecord;
import dev.detent.jdbc.WorkflowStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The periodic work of one store that belongs to no single instance. The store tells the other nodes that it is alive,
 * reschedules and indexes the instances of other versions, updates its gauges, and deletes what has outlived its
 * retention.
 *
 * <p>Only the highest version that is alive reschedules. So during a rolling deployment the new version's timers apply,
 * and the old version's apply again once the new version has gone. Thread-safe.
 */
final class Maintenance {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);
    private static final int DELETED_AT_ONCE = 1_000;
    private static final int INDEXED_AT_ONCE = 256;

    /** Counting more messages than this would make the count slow just when the database is behind. */
    private static final int MAX_COUNTED_MESSAGES = 100_000;

    private final StoreCore<?, ?, ?> core;
    private final VersionRecord version;
    private final UpgradeSweep<?, ?, ?> backgroundSweep;
    final DeploymentTables tables;
    private final long owner = ThreadLocalRandom.current().nextLong();
    private final long leaseMillis;

    /**
     * The lock for one piece of the work. It is fair, so that a caller who works off a backlog takes turns with the
     * engine's one thread for maintenance, which must go on announcing the node.
     */
    private final Lock lock = new ReentrantLock(true);

    /** When this node last told the others that it is alive, on the workflow's clock. */
    private volatile @Nullable Long announcedAt;

    private @Nullable Long gaugedAt;
    private volatile boolean isStopped;
    private boolean hasRecheckedStranded;
    private boolean hasWarnedOfOutbox;

    Maintenance(StoreCore<?, ?, ?> core, VersionRecord version, UpgradeSweep<?, ?, ?> sweep) {
        this.core = core;
        this.version = version;
        backgroundSweep = sweep;
        tables = new DeploymentTables(core.table.name(), core.table.version());
        leaseMillis = core.settings.lease().toMillis();
    }

    String workflow() {
        return core.table.name();
    }

    /**
     * Does all the work that is due, for a caller who waits. If there is none, nothing is written, so the caller may
     * have a transaction open. The node therefore announces itself only if other versions need to know of it.
     *
     * @param hasUnscheduled whether there are instances to reschedule
     */
    void runNow(boolean hasUnscheduled) {
        boolean sweeps = locked(() -> {
            version.storeIfMissing();
            boolean hasToSweep = recheckStrandedOnce() || hasUnscheduled;
            if (hasToSweep || version.hasOthers()) {
                announceIfDue();
            }
            return hasToSweep;
        });
        UpgradeSweep<?, ?, ?> ownSweep = backgroundSweep.another();
        boolean hasMore = sweeps;
        while (hasMore) {
            hasMore = locked(() -> {
                announceIfDue();
                return sweepOnePage(ownSweep, false);
            });
        }
        do {
            hasMore = locked(() -> indexOnePage() || deleteExpired());
        } while (hasMore);
        locked(() -> adoptAndGaugeIfDue(sweeps));
    }

    /** Does a short piece of the work in the background, and returns whether more is left. */
    boolean runSlice() {
        return locked(() -> {
            version.storeIfMissing();
            announceIfDue();
            recheckStrandedOnce();
            boolean hasMoreToSweep = sweepOnePage(backgroundSweep, true);
            boolean hasMoreToIndex = indexOnePage();
            boolean hasMoreToDelete = deleteExpired();
            boolean hasMore = hasMoreToSweep || hasMoreToIndex || hasMoreToDelete;
            adoptAndGaugeIfDue(!hasMore);
            return hasMore;
        });
    }

    private boolean locked(BooleanSupplier piece) {
        lock.lock();
        try {
            return piece.getAsBoolean();
        } finally {
            lock.unlock();
        }
    }

    /** Adopts orphaned work and updates the gauges, if forced or after a quarter of a lease. Returns whether it did. */
    private boolean adoptAndGaugeIfDue(boolean isForced) {
        Long last = gaugedAt;
        boolean isDue = isForced || last == null || core.now() - last >= leaseMillis / 4;
        if (isDue) {
            adoptOrphanedWork();
            updateGauges();
        }
        return isDue;
    }

    private void announceIfDue() {
        long now = core.now();
        Long last = announcedAt;
        if (isStopped || (last != null && now - last < leaseMillis / 4)) {
            return;
        }
        core.database.write(sql -> {
            tables.announce(sql, new Lease(owner, now, now + leaseMillis), core.settings.outbox() != null);
            core.tables.locks.deleteEnded(sql, now - leaseMillis);
            return now;
        });
        announcedAt = now;
    }

    /**
     * Has the stranded instances swept again, as this deployment may have gained a {@code was} under the same version.
     */
    private boolean recheckStrandedOnce() {
        boolean hasAny = !hasRecheckedStranded && core.database.read(tables::countStranded) > 0;
        if (hasAny) {
            core.database.write(tables::forgetStranded);
        }
        hasRecheckedStranded = true;
        return hasAny;
    }

    /**
     * Reschedules a page of instances, and returns whether it did.
     *
     * @param leavesBacklog whether a backlog is left to one node of this version, so that the nodes do not conflict
     */
    private boolean sweepOnePage(UpgradeSweep<?, ?, ?> sweep, boolean leavesBacklog) {
        List<DeploymentTables.Unscheduled> page = isStopped ? List.of() : sweep.nextPage();
        if (page.isEmpty()) {
            return false;
        }
        int own = core.table.version();
        if (liveNodes().stream()
                .anyMatch(node -> node.version() > own
                        || (leavesBacklog
                                && UpgradeSweep.isFull(page)
                                && node.version() == own
                                && node.owner() > owner))) {
            sweep.endPass();
            return false;
        }
        sweep.reschedule(page);
        return true;
    }

    /**
     * Indexes some of the instances that were stored without an index of this version's fields, and returns whether it
     * did.
     */
    private boolean indexOnePage() {
        ValueTable values = core.tables.values;
        return !isStopped
                && !core.index.isEmpty()
                && core.database.read(values::signatures).stream()
                        .filter(signatures -> !core.index.coversAll(signatures))
                        .anyMatch(signatures ->
                                core.database.write(sql -> values.reindex(sql, signatures, core.index, INDEXED_AT_ONCE))
                                        > 0);
    }

    /** Takes over the work that a newer version has left behind, once no node of such a version is alive. */
    private void adoptOrphanedWork() {
        long now = core.now();
        if (!isStopped
                && core.database.read(sql -> tables.hasOrphanedWork(sql, now))
                && liveNodes().stream().noneMatch(node -> node.version() > core.table.version())) {
            core.database.write(sql -> tables.adoptOrphanedWork(sql, now));
            core.wakeSignal.signal();
        }
    }

    private List<DeploymentTables.Node> liveNodes() {
        return core.database.read(sql -> tables.liveNodes(sql, core.now()));
    }

    private void updateGauges() {
        if (isStopped) {
            return;
        }
        gaugedAt = core.now();
        long stranded = core.database.read(tables::countStranded);
        if (core.meters.stranded.getAndSet(stranded) < stranded) {
            LOG.warn(
                    "{}: version {} cannot restore {}; they are left as they are until a version that can is deployed",
                    workflow(),
                    core.table.version(),
                    MessageText.count(stranded, "instance"));
        }
        long undelivered = core.database.read(sql -> core.tables.messages.count(sql, MAX_COUNTED_MESSAGES));
        core.meters.undelivered.set(undelivered);
        boolean lacksOutbox = undelivered > 0
                && core.settings.outbox() == null
                && liveNodes().stream().noneMatch(DeploymentTables.Node::hasOutbox);
        if (lacksOutbox && !hasWarnedOfOutbox) {
            LOG.warn(
                    "{}: no running store has an outbox, so {} will stay in the database, and purge keeps their"
                            + " instances;"
                            + " give a store an outbox, even one that discards them",
                    workflow(),
                    MessageText.count(undelivered, "message"));
        }
        hasWarnedOfOutbox = lacksOutbox;
    }

    /**
     * Deletes some of the journal entries and keys that have outlived their retention, and returns whether more are
     * left.
     */
    private boolean deleteExpired() {
        Duration entries = isStopped ? null : core.settings.journalRetention();
        Duration keys = isStopped ? null : core.settings.keyRetention();
        JournalTable journal = core.tables.journal;
        long now = core.now();
        int deletedEntries = entries == null
                ? 0
                : core.database.write(sql -> journal.deleteEntries(sql, now - entries.toMillis(), DELETED_AT_ONCE));
        int deletedKeys = keys == null
                ? 0
                : core.database.write(sql -> journal.deleteKeys(sql, now - keys.toMillis(), DELETED_AT_ONCE));
        return Math.max(deletedEntries, deletedKeys) == DELETED_AT_ONCE;
    }

    /** Keeps further work from beginning. */
    void stop() {
        isStopped = true;
    }

    /** Tells the other nodes that this one has gone. */
    void withdraw() {
        lock.lock();
        try {
            if (announcedAt != null) {
                announcedAt = null;
                core.database.write(sql -> tables.withdraw(sql, owner));
            }
        } finally {
            lock.unlock();
        }
    }
}
