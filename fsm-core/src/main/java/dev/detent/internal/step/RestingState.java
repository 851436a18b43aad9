package dev.detent.internal.step;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.Family;
import dev.detent.internal.pending.InstancePast;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.snapshot.Snapshot;
import dev.detent.internal.snapshot.SnapshotJson;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Table;
import java.util.List;

/**
 * The row, revision, data and pending work with which an interpreter begins: those of a new instance, or those at which
 * a stored instance left off.
 *
 * @param row the number of the configuration in the table, or {@link Table#NO_ROW}
 */
public record RestingState(int row, Configuration configuration, long revision, Slots data, PendingWork pendingWork) {
    /** The revision of an instance that has not started. The start itself commits revision 0. */
    static final long UNSTARTED = -1;

    /** Returns the state of an instance whose start is yet to be taken. */
    public static RestingState beforeStart(Table table, Slots data, PendingWork pendingWork) {
        return new RestingState(table.start().target(), table.initialConfiguration(), UNSTARTED, data, pendingWork);
    }

    /** Returns the state of an instance in a configuration, or in the one that it was merged into. */
    public static RestingState in(Table table, Configuration configuration, long revision, Slots data) {
        int row = table.rowNumbers().getOrDefault(configuration, Table.NO_ROW);
        return new RestingState(
                row, row == Table.NO_ROW ? configuration : table.configuration(row), revision, data, PendingWork.NONE);
    }

    public boolean hasStarted() {
        return revision != UNSTARTED;
    }

    /** Returns the state of a child that its parent has made. The child's start is a step that is due. */
    public static RestingState ofNewChild(Table table, Slots data, ParentLink parent) {
        return beforeStart(
                table, data, PendingWork.NONE.with(InstancePast.RECORDING).with(Family.NONE.with(parent)));
    }

    public RestingState with(PendingWork changed) {
        return new RestingState(row, configuration, revision, data, changed);
    }

    /** Returns this state of an instance that will record when it enters its states, from its next step on. */
    public RestingState recordingEntries() {
        return pendingWork.past().equals(InstancePast.NONE)
                ? new RestingState(row, configuration, revision, data, pendingWork.with(InstancePast.RECORDING))
                : this;
    }

    /** Returns the snapshot of a child that has not started, from which any version of its workflow can start it. */
    public String snapshotOfNewChild(Table table) {
        return SnapshotJson.write(Snapshot.of(table, configuration, 0, data, pendingWork));
    }

    /** Returns the names of the active states. */
    public List<String> activeStateNames(Table table) {
        return Lists.map(table.active(configuration), table.states()::get);
    }
}
