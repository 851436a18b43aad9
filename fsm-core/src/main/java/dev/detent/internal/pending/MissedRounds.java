package dev.detent.internal.pending;

import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Schedule;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a repeating timer from firing for each round that it has missed. One object follows the timers of one instance
 * while that instance catches up. This class is not thread-safe.
 */
public final class MissedRounds {
    private final long now;

    /** The latest deadline at which each timer has fired. */
    private final Map<Integer, Long> fired = new HashMap<>();

    /** Begins to follow an instance that catches up to the given time. */
    public MissedRounds(long now) {
        this.now = now;
    }

    public void noteFiring(int trigger, long deadline) {
        fired.put(trigger, deadline);
    }

    /**
     * Returns by how much the states that a step has entered must be moved on in time. If one of their timers has fired
     * already and is due again, the answer is the fewest whole rounds that put its deadline in the future. The timer
     * so keeps its rhythm. Otherwise the answer is 0.
     */
    public long timeToSkip(PendingWork pendingWork, Set<Integer> entered, Schedule schedule) {
        for (PendingWork.Timer timer : pendingWork.timers()) {
            InternalTrigger trigger = schedule.internalTrigger(timer.trigger());
            long round = timer.due() - fired.getOrDefault(timer.trigger(), timer.due());
            if (round > 0 && timer.due() <= now && entered.contains(trigger.state()) && !trigger.catchesUp()) {
                return ((now - timer.due()) / round + 1) * round;
            }
        }
        return 0;
    }
}
