package dev.detent.internal.repository;

import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceWrite;
import dev.detent.internal.table.ChildrenPlan;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Loads and writes instances. An implementation uses a transaction for each step, one transaction for many steps, or
 * the caller's transaction.
 */
public interface InstanceRepository {
    CompletableFuture<InstanceReader.Found> load(InstanceReader.Lookup lookup);

    /** Loads an instance as {@link #load} does, for a call that will write nothing. */
    default CompletableFuture<InstanceReader.Found> loadToRead(InstanceReader.Lookup lookup) {
        return load(lookup);
    }

    /**
     * Writes. The result is false, and nothing is written, if the instance is not as the call found it. Outside the
     * caller's transaction, the write fails soon if a row is locked: see {@link Database#isLockTimeout}.
     */
    CompletableFuture<Boolean> write(InstanceWrite write);

    /** Repeats a write that has found a row locked, in a transaction that no other call has to wait for. */
    default CompletableFuture<Boolean> writeAlone(InstanceWrite write) {
        return write(write);
    }

    /** Returns the reports that wait for the caller's commit, or empty if each write is committed at once. */
    default Optional<PendingReports> pendingReports() {
        return Optional.empty();
    }

    /** Returns the ends that have decided groups of an instance's children; see {@link ChildTables#decidingEnds}. */
    CompletableFuture<List<ChildEnd>> loadDecidingEnds(String id, Function<String, ChildrenPlan> plans);
}
