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
 * Group commit: the changes that arrive while one transaction commits all go into the next, so nothing waits for a
 * batch to fill. Loads are gathered in the same way. Calls for an id take turns, so no batch has an id twice.
 */
final class GroupCommitRepository implements InstanceRepository {
    /** The batches that may stall on silent connections, and one more. Each has a connection of the user's pool. */
    private static final int MAX_BATCHES_AT_ONCE = 4;

    private final DirectRepository direct;
    private final Executor threads;
    private final Batcher<InstanceReader.Lookup, InstanceReader.Found> loads;
    private final Batcher<InstanceChange, Boolean> writes;

    GroupCommitRepository(DirectRepository direct, Executor threads) {
        this.direct = direct;
        this.threads = threads;
        int maxBatches = direct.database().isRemote() ? MAX_BATCHES_AT_ONCE : 1;
        loads = new Batcher<>(threads, maxBatches, direct::loadAll);
        writes = new Batcher<>(threads, maxBatches, this::writeTogether);
    }

    @Override
    public CompletableFuture<InstanceReader.Found> load(InstanceReader.Lookup lookup) {
        return loads.submit(lookup);
    }

    /**
     * An instance that a caller's transaction has locked is waited for in a thread of its own, so that it holds up no
     * batch.
     */
    @Override
    public CompletableFuture<Boolean> write(InstanceChange change) {
        return writes.submit(change)
                .exceptionallyComposeAsync(
                        failure -> Database.metALock(failure)
                                ? writeAlone(change, failure)
                                : CompletableFuture.failedFuture(failure),
                        threads);
    }

    /** If the batch's commit is in doubt, a failure of this write does not show that the change was not committed. */
    private CompletableFuture<Boolean> writeAlone(InstanceChange change, Throwable batchFailure) {
        try {
            return direct.write(change);
        } catch (RuntimeException failure) {
            return CompletableFuture.failedFuture(
                    batchFailure instanceof CommitUnknownException ? batchFailure : failure);
        }
    }

    /** Rows are locked in the order of their ids, so that the batches of two nodes do not deadlock. */
    private List<Boolean> writeTogether(List<InstanceChange> changes) {
        boolean written = direct.writeAll(
                changes.stream()
                        .sorted(Comparator.comparing(InstanceChange::id))
                        .toList(),
                false);
        return written || changes.size() == 1 ? Collections.nCopies(changes.size(), written) : List.of();
    }
}
