package dev.detent.internal.pending;

import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.TimerPlan;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps a timer that leads back to its state from firing for each round that it has missed. One object follows the
 * timers of one instance while that instance catches up. This class is not thread-safe.
 *
 * <p>Such a timer's own firing has led, through any number of due steps, to its state being entered again. The time
 * between the two entries is a round. Only whole rounds that have ended are skipped. The instance therefore keeps its
 * rhythm, rests in the state in which it would have been, and enters no state in the future.
 */
public final class MissedRounds {
    /**
     * The most timers that may fire at one instant because each step has armed the next with a deadline in the past.
     */
    public static final int MAX_FIRINGS_AT_ONCE = 1_000;

    /** Gives the deadline of a timer that starts at a time, with the instance's present data. */
    public interface Rearming {
        Optional<Long> deadline(int trigger, long start);
    }

    /** A timer that has fired, with the times at which it started and was due. */
    private record Firing(int trigger, long start, long deadline) {}

    private final long now;

    /** For each state that a due step has entered, the timers that led to the entry, by trigger. */
    private final Map<Integer, Map<Integer, Firing>> causesOfEntry = new HashMap<>();

    /** The timers that led to the running step, by trigger. */
    private Map<Integer, Firing> causes = Map.of();

    private long stepTime;
    /** What the instance was like at each firing of a timer from data at {@link #stepTime}. */
    private final Set<Object> firingsAtOnce = new HashSet<>();

    /** Begins to follow an instance that catches up to the given time. */
    public MissedRounds(long now) {
        this.now = now;
    }

    /** Returns the time up to which the instance catches up. */
    public long until() {
        return now;
    }

    /** Notes that a step begins for the work that is due first. The trigger is negative if it has no transitions. */
    public void noteStep(int trigger, PendingWork work, Schedule schedule) {
        long deadline = work.nextStepTime();
        if (deadline != stepTime) {
            firingsAtOnce.clear();
        }
        stepTime = deadline;
        causes = schedule.isInternal(trigger)
                ? causesOfEntry.getOrDefault(schedule.internalTrigger(trigger).state(), Map.of())
                : Map.of();
        if (schedule.is(InternalTrigger.Kind.TIMER, trigger)) {
            TimerPlan plan = schedule.timer(trigger);
            long start = plan.isFixed()
                    ? deadline - plan.constantMillis()
                    : work.timer(trigger).orElseThrow().since();

            causes = new HashMap<>(causes);
            causes.put(trigger, new Firing(trigger, start, deadline));
        }
    }

    /**
     * Notes that the running step takes a trigger that can be due at once, and returns whether such triggers are in
     * a loop: at this instant, one has fired in the same situation before, or {@link #MAX_FIRINGS_AT_ONCE} have fired.
     *
     * @param situation the timer, with the states and the data of the instance
     */
    public boolean loopsWith(Object situation) {
        return !firingsAtOnce.add(situation) || firingsAtOnce.size() > MAX_FIRINGS_AT_ONCE;
    }

    /** Notes that an attempt has ended, after which the same situation is no sign of a loop. */
    public void noteResult() {
        firingsAtOnce.clear();
    }

    /**
     * Notes the states that the step has entered, and returns by how much their entry is to be moved on in time. The
     * answer is 0 unless the step completes a round. It is also 0 if a timer of that round has {@code catchUp}, or is
     * due at a timestamp, because each such deadline is a date of its own.
     */
    public long timeToSkip(Set<Integer> entered, Schedule schedule, Rearming rearming) {
        entered.forEach(state -> causesOfEntry.put(state, causes));
        List<Integer> armed = entered.stream()
                .flatMap(state -> schedule.of(state).timers().stream())
                .toList();
        long roundStart = armed.stream()
                .flatMap(timer -> Stream.ofNullable(causes.get(timer)))
                .mapToLong(Firing::start)
                .max()
                .orElse(stepTime);
        List<Integer> round = causes.values().stream()
                .filter(firing -> firing.deadline() > roundStart)
                .sorted(Comparator.comparingLong(Firing::deadline))
                .map(Firing::trigger)
                .toList();
        boolean takesEveryRound = Stream.concat(
                                armed.stream(),
                                round.stream()
                                        .map(timer ->
                                                schedule.internalTrigger(timer).state())
                                        .flatMap(state -> schedule.of(state).timers().stream()))
                        .anyMatch(timer -> schedule.internalTrigger(timer).catchesUp())
                || round.stream().anyMatch(timer -> schedule.timer(timer).kind() == TimerDeclaration.Kind.AT);
        long length = stepTime - roundStart;
        if (length <= 0 || now <= stepTime || takesEveryRound) {
            return 0;
        }
        return round.stream().allMatch(timer -> schedule.timer(timer).constantMillis() > 0)
                ? (now - stepTime) / length * length
                : lastRoundEnd(round, schedule, rearming) - stepTime;
    }

    /** Returns when the last whole round ends, for rounds whose length depends on data or on the date. */
    private long lastRoundEnd(List<Integer> round, Schedule schedule, Rearming rearming) {
        boolean dependsOnDate = round.stream()
                .map(schedule::timer)
                .anyMatch(plan -> plan.calendar() != null || (plan.expression() == null && plan.constantMillis() == 0));
        long start = stepTime;
        while (true) {
            long end = start;
            for (int timer : round) {
                end = end > now ? end : rearming.deadline(timer, end).orElse(PendingWork.NEVER);
            }
            if (end > now || end <= start) {
                return start;
            }
            if (!dependsOnDate) {
                return start + (now - start) / (end - start) * (end - start);
            }
            start = end;
        }
    }
}
