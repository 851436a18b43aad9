package dev.detent.internal.store;

import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Loads and writes instances. An implementation uses a transaction for each step, one transaction for many steps, or
 * the caller's transaction.
 */
interface InstanceRepository {
    CompletableFuture<InstanceReader.Found> load(InstanceReader.Lookup lookup);

    /** Loads an instance as {@link #load} does, for a call that will write nothing. */
    default CompletableFuture<InstanceReader.Found> loadToRead(InstanceReader.Lookup lookup) {
        return load(lookup);
    }

    /** Writes the change. The result is false, and nothing is written, if the instance is not as the step found it. */
    CompletableFuture<Boolean> write(InstanceChange change);

    /** Returns the queue in which reports wait for the caller's commit, or empty if each write is committed at once. */
    default Optional<Queue<Runnable>> pendingReports() {
        return Optional.empty();
    }
}
