package dev.detent.internal.store;

import dev.detent.internal.driver.WorkChanges;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An instance as it is stored, from which the next write is worked out.
 *
 * @param row the stored row; null if the instance is not stored yet
 * @param pendingWork the row's pending work, as this version of the workflow reads it
 * @param upgrades whether loading has upgraded the instance, so that it differs from the row
 */
record StoredBaseline(@Nullable InstanceRow row, PendingWork pendingWork, boolean upgrades) {
    /**
     * Returns the baseline of an instance that was just loaded. The snapshots are compared as well as the versions,
     * because a state may have gained a timer or a task without the version being raised.
     */
    static StoredBaseline ofLoaded(Interpreter<?, ?, ?> instance, @Nullable InstanceRow row, Table table) {
        boolean upgrades = row != null
                && (row.version() != table.version()
                        || (instance.hasPendingWork() && !row.snapshot().equals(SqlText.escaped(instance.snapshot()))));
        return new StoredBaseline(row, instance.pendingWork(), upgrades);
    }

    boolean describes(Interpreter<?, ?, ?> instance) {
        return row != null && row.revision() == instance.revision() && !upgrades;
    }

    /** Returns when the stored instance entered the state. */
    Optional<Long> enteredAt(String state) {
        return Optional.ofNullable(row).map(stored -> stored.entered().get(state));
    }

    <S, E, C> InstanceChange changeTo(Interpreter<S, E, C> instance, ChangeCause<S, E> cause, StoreCore<S, E, C> core) {

        InstanceRow after = new InstanceRow(
                instance.id(),
                core.table.version(),
                instance.revision(),
                ThreadLocalRandom.current().nextLong(),
                SqlText.escaped(instance.snapshot()),
                entered(instance, cause.time(), core));
        boolean isNewRevision = row == null || row.revision() != after.revision();
        // After an upgrade the stored work items are those of another version, so all the current ones are written.
        PendingWork stored = row == null || upgrades ? PendingWork.NONE : pendingWork;
        PendingWork next = instance.pendingWork();
        WorkChanges changes = WorkChanges.between(stored, next);
        List<WorkItem> added = new ArrayList<>();
        if (changes.movesDeadline() && next.nextStepTime() != PendingWork.NEVER) {
            added.add(WorkItem.deadline(after.id(), instance.dueTrigger(), next.nextStepTime()));
        }
        for (Invocation invocation : changes.scheduled()) {
            added.add(WorkItem.attempt(after.id(), instance.planOf(invocation).name(), invocation, after.snapshot()));
        }
        List<Invocation> canceled = (upgrades ? WorkChanges.between(pendingWork, next) : changes).canceled();
        List<String> emitted = cause.emitted();
        for (int i = 0; i < emitted.size(); i++) {
            added.add(
                    WorkItem.message(after.id(), after.revision(), i, emitted.get(i), after.snapshot(), cause.time()));
        }
        return new InstanceChange(
                row,
                after,
                instance.isDone() ? after.enteredAt() : null,
                isNewRevision ? cause.entry(after.revision(), instance.leafNames(), core.linked) : null,
                cause.keyed(),
                upgrades || (changes.movesDeadline() && stored.nextStepTime() != PendingWork.NEVER),
                Lists.map(canceled, WorkItem::itemOf),
                added);
    }

    /** Returns when each active state was entered. A state that was active before keeps its time, even if renamed. */
    private Map<String, Long> entered(Interpreter<?, ?, ?> instance, long time, StoreCore<?, ?, ?> core) {
        Map<String, Long> before = new HashMap<>();
        if (row != null) {
            row.entered().forEach((state, since) -> before.merge(core.currentName(state), since, Math::min));
        }
        Map<String, Long> entered = new LinkedHashMap<>();
        for (String name : instance.activeStateNames()) {
            entered.put(name, before.getOrDefault(name, time));
        }
        return entered;
    }
}
