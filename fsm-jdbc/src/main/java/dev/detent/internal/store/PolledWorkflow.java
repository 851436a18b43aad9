package dev.detent.internal.store;

import dev.detent.internal.sql.dialect.WorkFilter;
import dev.detent.jdbc.ParkedWork;
import java.util.EnumMap;
import java.util.Map;

/**
 * What the poller keeps for one workflow. One round at a time serves it, and any thread may stop it.
 */
final class PolledWorkflow {
    final ClaimedWork claims;

    /**
     * Whether the last background round that served this workflow failed for it. Only the poller's thread uses this.
     */
    boolean isFailing;

    private final StoreCore<?, ?, ?> core;
    private final WorkItemExecutor<?, ?, ?> workExecutor;

    /** For each kind, the number of this workflow's last turn to claim. The engine numbers all turns in order. */
    private final Map<ParkedWork.Kind, Long> lastServed = new EnumMap<>(ParkedWork.Kind.class);

    private volatile boolean isStopping;

    PolledWorkflow(StoreCore<?, ?, ?> core, WorkItemExecutor<?, ?, ?> workExecutor) {
        this.core = core;
        this.workExecutor = workExecutor;
        claims = new ClaimedWork(core, workExecutor::run);
    }

    boolean isOf(StoreCore<?, ?, ?> store) {
        return core.equals(store);
    }

    String name() {
        return core.table.name();
    }

    /** Keeps the workflow from claiming more work. */
    void stop() {
        isStopping = true;
    }

    boolean isStopping() {
        return isStopping;
    }

    boolean takes(ParkedWork.Kind kind) {
        return !isStopping && workExecutor.takes(kind);
    }

    void timeOutAttempts() {
        core.timeouts.expire(core.now());
    }

    /** Stores the results of the items that have ended, and renews the leases of the others. */
    void updateClaims() {
        claims.storeResults();
        claims.renew();
    }

    /** Describes the items of the kind that are due on this workflow's clock. */
    WorkFilter dueItems(ParkedWork.Kind kind) {
        return new WorkFilter(name(), kind, core.now(), core.table.version());
    }

    long lastServed(ParkedWork.Kind kind) {
        return lastServed.getOrDefault(kind, 0L);
    }

    /** Claims and starts up to {@code room} due items of the kind, and returns their number. */
    int take(ParkedWork.Kind kind, int room, long turn) {
        lastServed.put(kind, turn);
        return claims.take(kind, room);
    }
}
