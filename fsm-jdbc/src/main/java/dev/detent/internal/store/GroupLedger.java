package dev.detent.internal.store;

import dev.detent.internal.sql.Change;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceReader;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Group commit: the changes that arrive while one transaction commits all go into the next, so nothing waits for a
 * batch to fill. Loads are gathered in the same way. Calls for an id take turns, so no batch has an id twice.
 */
final class GroupLedger implements Ledger {
    private final DirectLedger direct;
    private final Executor threads;
    private final Batcher<InstanceReader.Lookup, InstanceReader.Found> loads;
    private final Batcher<Change, Boolean> writes;

    GroupLedger(DirectLedger direct, Executor threads) {
        this.direct = direct;
        this.threads = threads;
        loads = new Batcher<>(threads, direct::loadAll);
        writes = new Batcher<>(threads, this::writeTogether);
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
    public CompletableFuture<Boolean> write(Change change) {
        return writes.submit(change)
                .exceptionallyComposeAsync(
                        failure -> Database.metALock(failure)
                                ? direct.write(change)
                                : CompletableFuture.failedFuture(failure),
                        threads);
    }

    /** Rows are locked in the order of their ids, so that the batches of two nodes do not deadlock. */
    private List<Boolean> writeTogether(List<Change> changes) {
        boolean written = direct.writeAll(
                changes.stream().sorted(Comparator.comparing(Change::id)).toList(), false);
        return written || changes.size() == 1 ? Collections.nCopies(changes.size(), written) : List.of();
    }
}
