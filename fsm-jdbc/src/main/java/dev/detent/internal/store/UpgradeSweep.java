package dev.detent.internal.store;

import dev.detent.async.UndeliveredException;
import dev.detent.internal.repository.InstanceLockedException;
import dev.detent.internal.sql.DeploymentTables;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Finds the unfinished instances whose work items another version of the workflow has worked out, and works them out
 * for this version. A timer that has been added or changed therefore fires although nobody touches its instance. An
 * instance that is busy or locked is left to the next pass. Not thread-safe.
 */
final class UpgradeSweep<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);
    private static final int PAGE_SIZE = 256;

    private final StoreCore<S, E, C> core;
    private final CallEnvironment<C> environment;
    private final DeploymentTables tables;
    private DeploymentTables.Unscheduled last = DeploymentTables.Unscheduled.START;

    UpgradeSweep(StoreCore<S, E, C> core, CallEnvironment<C> environment) {
        this.core = core;
        this.environment = environment;
        tables = new DeploymentTables(core.table.name(), core.table.version());
    }

    /** Returns a sweep of the same instances whose passes are independent of this one's. */
    UpgradeSweep<S, E, C> another() {
        return new UpgradeSweep<>(core, environment);
    }

    /** Returns the next instances of this pass. The pass is over if they are none. */
    List<DeploymentTables.Unscheduled> nextPage() {
        List<DeploymentTables.Unscheduled> page = core.database.read(sql -> tables.unscheduled(sql, last, PAGE_SIZE));
        if (page.isEmpty()) {
            endPass();
        }
        return page;
    }

    static boolean isFull(List<DeploymentTables.Unscheduled> page) {
        return page.size() == PAGE_SIZE;
    }

    void endPass() {
        last = DeploymentTables.Unscheduled.START;
    }

    /** Reschedules the instances, which share commits, and waits for that for up to a lease. */
    void reschedule(List<DeploymentTables.Unscheduled> page) {
        last = page.get(page.size() - 1);
        CompletableFuture<?>[] calls =
                page.stream().map(instance -> reschedule(instance.id())).toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(calls)
                .completeOnTimeout(null, core.settings.lease().toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private CompletableFuture<Void> reschedule(String id) {
        StoreCall<S, E, C, Void> call = new StoreCall<>(
                core,
                environment,
                new StoreRequest<>(id, null, StoreRequest.LockPolicy.SKIP, InstanceSession::reschedule));
        core.callQueues.postIfIdle(call);
        return call.reply.exceptionally(thrown -> {
            Throwable failure = StoreCall.cause(thrown);
            boolean isBusy = failure instanceof InstanceLockedException || failure instanceof UndeliveredException;
            LOG.atLevel(isBusy || failure instanceof StoreException ? Level.DEBUG : Level.WARN)
                    .setCause(failure)
                    .log("{} is not yet upgraded, and will be tried again", core.describe(id));
            return null;
        });
    }
}
