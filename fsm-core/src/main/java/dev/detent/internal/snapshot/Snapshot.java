package dev.detent.internal.snapshot;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance described with names and no numbers of the table, so that the description outlives any one table.
 *
 * @param history the states that each history state remembers
 * @param fingerprint the fingerprint of the pattern that generated the state names, or null if the states are declared
 */
public record Snapshot(
        String workflow,
        int version,
        long revision,
        List<String> states,
        Map<String, List<String>> history,
        Map<String, Object> data,
        List<Timer> timers,
        List<StoredInvocation> tasks,
        List<Deferred> deferred,
        @Nullable String fingerprint) {

    /**
     * A stored timer.
     *
     * @param due the deadline, or {@link PendingWork#NEVER} once the timer has fired
     */
    public record Timer(String state, long delay, long due) {}

    public record StoredInvocation(
            String state,
            String task,
            String key,
            int attempt,
            Invocation.Status status,
            long due,
            Map<String, Object> fields) {}

    public record Deferred(String event, @Nullable Map<String, Object> payload) {}

    public static Snapshot of(Table table, int row, long revision, Slots data, PendingWork pendingWork) {
        List<String> names = table.states();
        Schedule schedule = table.schedule();
        return new Snapshot(
                table.name(),
                table.version(),
                revision,
                table.names(table.row(row).configuration()),
                table.history(row),
                data.toMap(table.fields().data()),
                Lists.map(pendingWork.timers(), armed -> {
                    InternalTrigger timer = schedule.internalTrigger(armed.trigger());
                    return new Timer(names.get(timer.state()), timer.delay(), armed.due());
                }),
                Lists.map(
                        pendingWork.invocations(),
                        invocation -> new StoredInvocation(
                                names.get(invocation.state()),
                                schedule.taskOf(invocation.state()).name(),
                                invocation.key(),
                                invocation.attempt(),
                                invocation.status(),
                                invocation.due(),
                                invocation.fields())),
                Lists.map(
                        pendingWork.deferredEvents(),
                        event -> new Deferred(table.triggerName(event.event()), event.payload())),
                table.fingerprint());
    }
}
