package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceTables;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Loads and commits in the calling thread, on a borrowed connection, with one transaction for each write. */
record DirectRepository(Database database, InstanceTables tables) implements InstanceRepository {
    /** Loads the instance. A call that would not be allowed to write fails here, before any of its actions has run. */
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
     * Commits all of the changes or none, and returns whether they were committed. After a commit that reported an
     * error, the same rows are written again. The second write waits for the first commit if that is still under way,
     * and finds the instances changed if that commit succeeded. The rows' stamps then show which writer changed them.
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
