package dev.detent.internal.pending;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an instance remembers of its past, so that its timers and tasks stay right across retries and upgrades. This
 * record is immutable.
 *
 * @param entered when each active state was last entered. Null if the instance does not record that, which spares a
 *     workflow without timers a reading of the clock in each step
 */
public record InstancePast(@Nullable Map<Integer, Long> entered, UnsettledKeys unsettledKeys, RetainedParts retained) {
    public static final InstancePast NONE = new InstancePast(null, UnsettledKeys.NONE, RetainedParts.NONE);

    /** The past of an instance that has not started, and that will record when it enters its states. */
    public static final InstancePast RECORDING = new InstancePast(Map.of(), UnsettledKeys.NONE, RetainedParts.NONE);

    public InstancePast with(UnsettledKeys keys) {
        return new InstancePast(entered, keys, retained);
    }

    /** Returns whether a step changes this value by entering and leaving states. */
    public boolean followsStates() {
        return entered != null || !retained.owners().isEmpty();
    }

    /**
     * Returns this value as it is after a step.
     *
     * @param active the states that are active after the step
     * @param fresh the states that the step has entered
     */
    public InstancePast afterStep(List<Integer> active, Set<Integer> fresh, long time) {
        Map<Integer, Long> times = null;
        if (entered != null) {
            times = new HashMap<>();
            for (int state : active) {
                times.put(state, fresh.contains(state) ? time : entered.getOrDefault(state, time));
            }
            times = Map.copyOf(times);
        }
        RetainedParts kept = retained.keeping(state -> active.contains(state) && !fresh.contains(state));
        UnsettledKeys keys = unsettledKeys;
        for (StoredInvocation task : retained.tasks()) {
            if (task.status() == Invocation.Status.WAITING && !kept.tasks().contains(task)) {
                keys = keys.with(new UnsettledKeys.Key(task.state(), task.key(), true));
            }
        }
        return new InstancePast(times, keys, kept);
    }
}
