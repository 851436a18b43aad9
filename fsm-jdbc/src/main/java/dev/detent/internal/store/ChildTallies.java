package dev.detent.internal.store;

import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.sql.ChildTables;
import dev.detent.internal.sql.WorkItem;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts the ends of one workflow's children. A parent is neither read nor written until a group is decided, so the
 * work for each end does not grow with the number of children. Thread-safe.
 */
final class ChildTallies {
    private static final int STRIPES = 16;

    private final StoreCore<?, ?, ?> core;
    private final ChildTables tables;

    /** One node's workers tally a parent one at a time, so that they do not each keep a connection while they wait. */
    private final List<Object> locks =
            Stream.generate(Object::new).limit(STRIPES).toList();

    ChildTallies(StoreCore<?, ?, ?> core) {
        this.core = core;
        tables = core.tables.children;
    }

    /**
     * Tallies the new ends, and returns all the ends of the group that the item's own end has decided. Only that one
     * item writes the parent, so children that end together do not race for its row.
     */
    List<ChildEnd> endsDecidedBy(WorkItem item) {
        String id = item.id();
        synchronized (locks.get(Math.floorMod(id.hashCode(), STRIPES))) {
            if (core.database.read(sql -> tables.hasEndsToTally(sql, id))) {
                core.database.write(sql -> tables.tally(sql, id, core.table::childrenOf));
            }
        }
        return core.database.read(sql -> tables.endsDecidedBy(sql, item));
    }
}
