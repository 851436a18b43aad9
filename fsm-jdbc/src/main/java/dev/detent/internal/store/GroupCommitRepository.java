package dev.detent.internal.store;

import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.jdbc.CommitUnknownException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Commits the changes of many calls together. The changes that arrive while one transaction commits all go into the
 * next, so nothing waits for a batch to fill. Loads are batched in the same way. Calls for an id run one at a time, so
 * no batch contains an id twice.
 */
final class GroupCommitRepository implements InstanceRepository {
    private final DirectRepository direct;
    private final Executor threads;
    private final Batcher<InstanceReader.Lookup, InstanceReader.Found> loads;
    private final Batcher<InstanceChange, Boolean> writes;

    GroupCommitRepository(DirectRepository direct, Executor threads) {
        this.direct = direct;
        this.threads = threads;
        int maxBatches = direct.database().maxBatchesAtOnce();
        loads = new Batcher<>(threads, maxBatches, direct::loadAll);
        writes = new Batcher<>(threads, maxBatches, this::writeTogether);
    }

    @Override
    public CompletableFuture<InstanceReader.Found> load(InstanceReader.Lookup lookup) {
        return loads.submit(lookup);
    }

    /**
     * Writes the change in a batch. If another transaction has locked the instance, the change is written alone in a
     * thread of its own, so that waiting for the lock delays no batch.
     */
    @Override
    public CompletableFuture<Boolean> write(InstanceChange change) {
        return writes.submit(change)
                .exceptionallyComposeAsync(
                        failure -> Database.isLockTimeout(failure)
                                ? writeAlone(change, failure)
                                : CompletableFuture.failedFuture(failure),
                        threads);
    }

    /**
     * Writes the change in its own transaction. If the batch's commit is in doubt and this write fails, the doubt is
     * reported, because the batch may have committed the change.
     */
    private CompletableFuture<Boolean> writeAlone(InstanceChange change, Throwable batchFailure) {
        try {
            return direct.write(change);
        } catch (RuntimeException failure) {
            return CompletableFuture.failedFuture(
                    batchFailure instanceof CommitUnknownException ? batchFailure : failure);
        }
    }

    /**
     * Writes a batch, and returns a result for each change, or an empty list if the batch must be split. Rows are
     * locked in the order of their ids, so that the batches of two nodes do not deadlock.
     */
    private List<Boolean> writeTogether(List<InstanceChange> changes) {
        boolean written = direct.writeAll(
                changes.stream()
                        .sorted(Comparator.comparing(InstanceChange::id))
                        .toList(),
                false);
        return written || changes.size() == 1 ? Collections.nCopies(changes.size(), written) : List.of();
    }
}
