package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceTables;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Commits in the calling thread, on a connection that it borrows. */
record DirectRepository(Database database, InstanceTables tables) implements InstanceRepository {
    /** A call that could not write fails here, before any of its actions has run. */
    @Override
    public CompletableFuture<InstanceReader.Found> load(InstanceReader.Lookup lookup) {
        return completedFuture(database.readBeforeWrite(sql -> tables.reader().load(sql, List.of(lookup)))
                .get(0));
    }

    @Override
    public CompletableFuture<InstanceReader.Found> loadToRead(InstanceReader.Lookup lookup) {
        return completedFuture(loadAll(List.of(lookup)).get(0));
    }

    @Override
    public CompletableFuture<Boolean> write(InstanceChange change) {
        return completedFuture(writeAll(List.of(change), true));
    }

    List<InstanceReader.Found> loadAll(List<InstanceReader.Lookup> lookups) {
        return database.read(sql -> tables.reader().load(sql, lookups));
    }

    /**
     * Commits all or none. After a commit that reported an error, the same rows are written again: that waits for the
     * first commit if it is still under way, and finds the instances changed if it held. The stamps then tell by whom.
     */
    boolean writeAll(List<InstanceChange> changes, boolean waitsForLocks) {
        return database.write(sql -> {
            if (!waitsForLocks) {
                sql.giveUpOnLocks();
            }
            if (tables.write(sql, changes)) {
                return true;
            }
            sql.rollBack();
            return tables.wereWritten(sql, changes);
        });
    }
}
