package dev.detent.internal.store;

import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** One of the ways to the tables: a transaction for each step, one for many steps, or the caller's. */
interface InstanceRepository {
    CompletableFuture<InstanceReader.Found> load(InstanceReader.Lookup lookup);

    /** As {@link #load}, for a call that will write nothing. */
    default CompletableFuture<InstanceReader.Found> loadToRead(InstanceReader.Lookup lookup) {
        return load(lookup);
    }

    /** Gives false, and writes nothing, if the instance is not as the step found it. */
    CompletableFuture<Boolean> write(InstanceChange change);

    /** Where reports wait for a commit that is still to come; empty if what was written holds. */
    default Optional<Queue<Runnable>> heldReports() {
        return Optional.empty();
    }
}
