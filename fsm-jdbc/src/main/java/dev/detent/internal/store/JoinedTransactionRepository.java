package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.internal.sql.CallersTransaction;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceTables;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Loads and writes in the caller's transaction. An instance is locked before it is read, for two reasons: the
 * transaction keeps its locks to the end anyway, and under snapshot isolation a retry could not see fresh state.
 */
record JoinedTransactionRepository(CallersTransaction transaction, InstanceTables tables, Queue<Runnable> reports)
        implements InstanceRepository {
    @Override
    public CompletableFuture<InstanceReader.Found> load(InstanceReader.Lookup lookup) {
        return completedFuture(transaction.run(sql -> {
            tables.lock(sql, lookup.id());
            return tables.reader().load(sql, List.of(lookup)).get(0);
        }));
    }

    @Override
    public CompletableFuture<Boolean> write(InstanceChange change) {
        return completedFuture(transaction.runAllOrNothing(sql -> tables.write(sql, List.of(change))));
    }

    @Override
    public Optional<Queue<Runnable>> pendingReports() {
        return Optional.of(reports);
    }
}
