package dev.detent.internal.repository;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.JournalTable;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowStore;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs it when steps in a caller's transaction have been committed, and the listeners and the meters are not told,
 * because the caller has called neither {@code commit()} nor {@code afterCommit()}. Thread-safe.
 */
public final class UnreportedSteps {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);
    private static final long CHECK_EVERY_SECONDS = 2;

    /** A transaction that has not committed after this many checks is taken to have been rolled back. */
    private static final int MAX_CHECKS = 1_024;

    /**
     * The most transactions that are watched at once. A sample is enough to find a call that is missing in the code.
     */
    private static final int MAX_WATCHED = 100;

    private static final class Watch {
        final JournalTable.Witness witness;
        int checks;
        boolean wasCommitted;

        Watch(JournalTable.Witness witness) {
            this.witness = witness;
        }
    }

    private final Database database;
    private final JournalTable journal;
    private final Executor threads;
    private final Map<PendingReports, Watch> watched = new ConcurrentHashMap<>();
    private final AtomicBoolean isCheckScheduled = new AtomicBoolean();
    private volatile boolean isWatching;

    /**
     * Creates the watch for one store.
     *
     * @param hasObservers whether the workflow has listeners or meters. If it has none, nothing is watched
     */
    public UnreportedSteps(Database database, JournalTable journal, Executor threads, boolean hasObservers) {
        this.database = database;
        this.journal = journal;
        this.threads = threads;
        isWatching = hasObservers;
    }

    void watch(PendingReports reports, JournalTable.Witness witness) {
        if (isWatching) {
            if (watched.size() >= MAX_WATCHED) {
                watched.entrySet().stream()
                        .max(Comparator.comparingInt(entry -> entry.getValue().checks))
                        .filter(oldest -> oldest.getValue().checks > 1)
                        .ifPresent(oldest -> watched.remove(oldest.getKey()));
            }
            if (watched.size() < MAX_WATCHED) {
                watched.put(reports, new Watch(witness));
            }
            scheduleCheck();
        }
    }

    void forget(PendingReports reports) {
        watched.remove(reports);
    }

    /** Checks for the last time, when the store closes. */
    public void close() {
        if (isWatching) {
            isWatching = false;
            check(true);
        }
    }

    private void scheduleCheck() {
        if (isWatching && !watched.isEmpty() && !isCheckScheduled.getAndSet(true)) {
            CompletableFuture.delayedExecutor(CHECK_EVERY_SECONDS, TimeUnit.SECONDS, threads)
                    .execute(() -> {
                        if (isWatching) {
                            check(false);
                        }
                        isCheckScheduled.set(false);
                        scheduleCheck();
                    });
        }
    }

    /**
     * Looks for the watched steps in the journal, each time half as often. A step counts as unreported only if an
     * earlier check has found it too, so that its caller has had time to report it.
     */
    private synchronized void check(boolean isLast) {
        try {
            for (Watch watch : watched.values()) {
                boolean hadTime = watch.wasCommitted || isLast;
                if (!watch.wasCommitted && (Integer.bitCount(++watch.checks) == 1 || isLast)) {
                    watch.wasCommitted = database.read(sql -> journal.contains(sql, watch.witness));
                }
                if (watch.wasCommitted && hadTime) {
                    LOG.warn(
                            "{} {}: revision {} was committed in the caller's transaction, and listeners and meters"
                                    + " were not told;"
                                    + " call commit() or afterCommit() on the result of within()",
                            journal.workflow(),
                            MessageText.printable(watch.witness.id()),
                            watch.witness.revision());
                    watched.clear();
                    return;
                }
            }
            watched.values().removeIf(watch -> watch.checks > MAX_CHECKS);
        } catch (StoreException failure) {
            LOG.debug("{}: the journal could not be read", journal.workflow(), failure);
        }
    }
}
