package dev.detent.internal.step;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Signal;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance in names alone, so that it outlives any table.
 *
 * @param history what each history state remembers
 * @param fingerprint of the pattern whose generated names the states are; null for declared states
 */
record Snapshot(
        String workflow,
        int version,
        long revision,
        List<String> states,
        Map<String, List<String>> history,
        Map<String, Object> data,
        List<Timer> timers,
        List<Work> tasks,
        List<Deferred> deferred,
        @Nullable String fingerprint) {

    /** @param due {@link Agenda#NEVER} once it is used up */
    record Timer(String state, long delay, long due) {}

    record Work(
            String state,
            String task,
            String key,
            int attempt,
            Job.Status status,
            long due,
            Map<String, Object> fields) {}

    record Deferred(String event, @Nullable Map<String, Object> payload) {}

    static Snapshot of(Table table, int row, long revision, Slots data, Agenda agenda) {
        List<String> names = table.states();
        Schedule schedule = table.schedule();
        return new Snapshot(
                table.name(),
                table.version(),
                revision,
                table.names(table.row(row).configuration()),
                table.history(row),
                data.toMap(table.variables().data()),
                Lists.map(agenda.timers(), armed -> {
                    Signal timer = schedule.signal(armed.trigger());
                    return new Timer(names.get(timer.state()), timer.delay(), armed.due());
                }),
                Lists.map(
                        agenda.jobs(),
                        job -> new Work(
                                names.get(job.state()),
                                schedule.taskOf(job.state()).name(),
                                job.key(),
                                job.attempt(),
                                job.status(),
                                job.due(),
                                job.fields())),
                Lists.map(agenda.held(), held -> new Deferred(table.triggerName(held.event()), held.payload())),
                table.fingerprint());
    }
}
