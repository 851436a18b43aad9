package dev.detent.internal.pending;

import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TimerPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The compact form of pending work, for one workflow. Most instances wait for nothing but fixed timers, so their
 * pending work follows from the times at which they entered their active states. Such an instance keeps only an array
 * of those times, which a step changes in place.
 *
 * <p>The array begins with the earliest deadline. After it, each state has a slot, which it shares with the states that
 * cannot be active together with it. This class is immutable.
 */
public final class EntryTimes {
    private static final int DEADLINE = 0;

    /**
     * What one microstep does to the array.
     *
     * @param entered the slots of the states that it enters
     * @param timed the slots of the states that have timers once it has been taken
     * @param delays the shortest delay of each of those states
     */
    @SuppressWarnings("ArrayRecordComponent") // These records are never compared.
    public record Change(boolean isPossible, int[] entered, int[] timed, long[] delays) {
        public void applyTo(long[] times, long now) {
            for (int slot : entered) {
                times[slot] = now;
            }
            long deadline = PendingWork.NEVER;
            for (int i = 0; i < timed.length; i++) {
                deadline = Math.min(deadline, times[timed[i]] + delays[i]);
            }
            times[DEADLINE] = deadline;
        }
    }

    private final Table table;
    private final int[] slots;
    private final int length;

    public EntryTimes(Table table) {
        this.table = table;
        StateHierarchy hierarchy = table.hierarchy();
        int states = table.states().size();
        // A state needs one slot, and as many as can be active within it. Children come after their parent.
        int[] within = new int[states];
        int widest = 0;
        for (int state = states - 1; state >= 0; state--) {
            int parent = hierarchy.parent(state);
            int width = 1 + within[state];
            if (parent == StateHierarchy.ROOT) {
                widest = Math.max(widest, width);
            } else {
                within[parent] =
                        hierarchy.isParallel(parent) ? within[parent] + width : Math.max(within[parent], width);
            }
        }
        length = 1 + widest;
        slots = new int[states];
        int[] takenByRegions = new int[states];
        for (int state = 0; state < states; state++) {
            int parent = hierarchy.parent(state);
            slots[state] = parent == StateHierarchy.ROOT ? 1 : slots[parent] + 1 + takenByRegions[parent];
            if (hierarchy.isParallel(parent)) {
                takenByRegions[parent] += 1 + within[state];
            }
        }
    }

    public static long deadlineOf(long[] times) {
        return times[DEADLINE];
    }

    /**
     * Returns the array that stands for the pending work, or null if its timers are not those that its entry times
     * imply. The work must have {@linkplain PendingWork#hasOnlyTimersAndEntries nothing else}.
     */
    public long @Nullable [] compact(PendingWork work, Configuration configuration) {
        for (PendingWork.Timer timer : work.timers()) {
            if (timer.due() == PendingWork.NEVER
                    || !table.schedule().timer(timer.trigger()).isFixed()) {
                return null;
            }
        }
        long[] times = new long[length];
        for (int state : table.active(configuration)) {
            times[slots[state]] = work.past().entryOf(state, 0);
        }
        times[DEADLINE] = work.nextStepTime();
        PendingWork implied = expand(times, configuration);
        boolean isSame = implied.past().equals(work.past())
                && implied.timers().size() == work.timers().size()
                && Set.copyOf(implied.timers()).containsAll(work.timers());
        return isSame ? times : null;
    }

    public PendingWork expand(long[] times, Configuration configuration) {
        List<PendingWork.Timer> timers = new ArrayList<>();
        Map<Integer, Long> entries = new HashMap<>();
        for (int state : table.active(configuration)) {
            long entry = times[slots[state]];
            entries.put(state, entry);
            for (int trigger : table.schedule().of(state).timers()) {
                TimerPlan plan = table.schedule().timer(trigger);
                if (plan.isFixed()) {
                    timers.add(new PendingWork.Timer(trigger, entry + plan.constantMillis()));
                }
            }
        }
        return PendingWork.of(List.copyOf(timers), List.of(), List.of(), InstancePast.ofEntries(entries));
    }

    /** Returns a microstep's change, which is not possible if its target has a timer that is not fixed. */
    public Change changeOf(Configuration source, Edge edge, Configuration target) {
        List<Integer> active = table.active(target);
        List<Integer> timed = active.stream()
                .filter(state -> timersOf(state).findAny().isPresent())
                .toList();
        return new Change(
                active.stream().flatMap(this::timersOf).allMatch(TimerPlan::isFixed)
                        && IntStream.of(slotsOf(active)).distinct().count() == active.size(),
                slotsOf(edge.affectedStates(table.hierarchy(), target, source)),
                slotsOf(timed),
                timed.stream()
                        .mapToLong(state -> timersOf(state)
                                .mapToLong(TimerPlan::constantMillis)
                                .min()
                                .orElseThrow())
                        .toArray());
    }

    private Stream<TimerPlan> timersOf(int state) {
        return table.schedule().of(state).timers().stream().map(table.schedule()::timer);
    }

    private int[] slotsOf(List<Integer> states) {
        return states.stream().mapToInt(state -> slots[state]).toArray();
    }
}
