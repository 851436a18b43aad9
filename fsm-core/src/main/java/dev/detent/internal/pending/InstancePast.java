package dev.detent.internal.pending;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an instance remembers of its past, so that its timers and tasks stay right across retries and upgrades. This
 * record is immutable.
 *
 * @param entered when each active state was last entered. Null if the instance does not record that, which spares a
 *     workflow without timers a reading of the clock in each step
 * @param hadTimers whether this version has no timers, but the instance comes from a version that has some. Its
 *     snapshots then go on listing the entry times
 */
public record InstancePast(
        @Nullable Map<Integer, Long> entered, boolean hadTimers, UnsettledKeys unsettledKeys, RetainedParts retained) {
    public static final InstancePast NONE = new InstancePast(null, false, UnsettledKeys.NONE, RetainedParts.NONE);

    /** The past of an instance that has not started, and that will record when it enters its states. */
    public static final InstancePast RECORDING =
            new InstancePast(Map.of(), false, UnsettledKeys.NONE, RetainedParts.NONE);

    public static InstancePast ofEntries(Map<Integer, Long> entered) {
        return new InstancePast(Map.copyOf(entered), false, UnsettledKeys.NONE, RetainedParts.NONE);
    }

    public InstancePast with(UnsettledKeys keys) {
        return new InstancePast(entered, hadTimers, keys, retained);
    }

    /** Returns whether a step changes this value by entering and leaving states. */
    public boolean followsStates() {
        return entered != null || !retained.owners().isEmpty();
    }

    /** Returns when the state was entered, or the fallback if that is not recorded. */
    public long entryOf(int state, long fallback) {
        return entered == null ? fallback : entered.getOrDefault(state, fallback);
    }

    /** Returns the time at which all states were entered if nothing else is remembered, and otherwise "never". */
    long onlyEntryTime() {
        if (entered == null || !hasOnlyEntries()) {
            return PendingWork.NEVER;
        }
        long first = Collections.min(entered.values());
        return first == Collections.max(entered.values()) ? first : PendingWork.NEVER;
    }

    boolean hasOnlyEntries() {
        return entered != null
                && !entered.isEmpty()
                && !hadTimers
                && retained.isNone()
                && unsettledKeys.equals(UnsettledKeys.NONE);
    }

    /**
     * Returns this value as it is after a step.
     *
     * @param active the states that are active after the step, in ascending order
     * @param entries when the step has entered each of the states that it has entered
     */
    public InstancePast afterStep(List<Integer> active, Map<Integer, Long> entries, long time) {
        Map<Integer, Long> times = null;
        if (entered != null) {
            times = new HashMap<>();
            for (int state : active) {
                times.put(state, entries.getOrDefault(state, entryOf(state, time)));
            }
            times = Map.copyOf(times);
        }
        RetainedParts kept =
                retained.keeping(state -> Collections.binarySearch(active, state) >= 0 && !entries.containsKey(state));
        UnsettledKeys keys = unsettledKeys;
        for (StoredInvocation task : retained.tasks()) {
            if (task.status() == Invocation.Status.WAITING && !kept.owners().containsKey(task.state())) {
                keys = keys.with(new UnsettledKeys.Key(task.state(), task.task(), task.key(), true));
            }
        }
        return new InstancePast(times, hadTimers, keys, kept);
    }
}
