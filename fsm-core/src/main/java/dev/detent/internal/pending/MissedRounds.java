package dev.detent.internal.pending;

import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Schedule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a repeating timer from firing for each round that it has missed. One object follows the timers of one instance
 * while that instance catches up. This class is not thread-safe.
 *
 * <p>A timer repeats if its own firing has led, through any number of due steps, to its state being entered again. The
 * time between the two entries is a round. Only whole rounds that have ended are skipped. The instance therefore keeps
 * its rhythm, rests in the state in which it would have been, and enters no state in the future.
 */
public final class MissedRounds {
    private final long now;

    /** For each state that a due step has entered, the timers that led to the entry, each with its deadline. */
    private final Map<Integer, Map<Integer, Long>> causesOfEntry = new HashMap<>();

    /** The timers that led to the running step, each with its deadline. */
    private Map<Integer, Long> causes = Map.of();

    private long stepTime;

    /** Begins to follow an instance that catches up to the given time. */
    public MissedRounds(long now) {
        this.now = now;
    }

    /** Notes that a step begins for a trigger that was due. The trigger is negative if it has no transitions. */
    public void noteStep(int trigger, long deadline, Schedule schedule) {
        stepTime = deadline;
        causes = schedule.isInternal(trigger)
                ? causesOfEntry.getOrDefault(schedule.internalTrigger(trigger).state(), Map.of())
                : Map.of();
        if (schedule.is(InternalTrigger.Kind.TIMER, trigger)) {
            causes = new HashMap<>(causes);
            causes.put(trigger, deadline);
        }
    }

    /**
     * Notes the states that the step has entered, and returns by how much their entry is to be moved on in time. The
     * answer is 0 unless the step completes a round. It is also 0 if a timer of that round has {@code catchUp}.
     */
    public long timeToSkip(Set<Integer> entered, Schedule schedule) {
        entered.forEach(state -> causesOfEntry.put(state, causes));
        List<Integer> armed = entered.stream()
                .flatMap(state -> schedule.of(state).timers().stream())
                .toList();
        long roundStart = armed.stream()
                .filter(causes::containsKey)
                .mapToLong(timer -> causes.getOrDefault(timer, stepTime)
                        - schedule.internalTrigger(timer).delay())
                .max()
                .orElse(stepTime);
        long round = stepTime - roundStart;
        if (round <= 0 || now - stepTime < round) {
            return 0;
        }
        boolean catchesUp = causes.entrySet().stream()
                        .filter(cause -> cause.getValue() > roundStart)
                        .flatMap(cause ->
                                schedule
                                        .of(schedule.internalTrigger(cause.getKey())
                                                .state())
                                        .timers()
                                        .stream())
                        .anyMatch(timer -> schedule.internalTrigger(timer).catchesUp())
                || armed.stream()
                        .anyMatch(timer -> schedule.internalTrigger(timer).catchesUp());
        return catchesUp ? 0 : (now - stepTime) / round * round;
    }
}
