package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.Deadlines;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The internal trigger that is due first: a timer, or the end of a task.
 *
 * @param timer the timer, or null for the end of a task
 * @param ending the invocation that has ended, or null for a timer
 */
public record DueTrigger(
        int trigger,
        PendingWork.@Nullable Timer timer,
        @Nullable Invocation ending) {
    /** If a timer and the end of a task are due at the same time, the timer comes first, so no deadline is bypassed. */
    static DueTrigger firstOf(PendingWork work, Schedule schedule) {
        long time = work.nextStepTime();
        return work.timerAt(time)
                .map(armed -> new DueTrigger(armed.trigger(), armed, null))
                .orElseGet(() -> {
                    Invocation invocation = work.endingAt(time);
                    StateSchedule own = schedule.of(invocation.state());
                    return new DueTrigger(
                            invocation.status() == Invocation.Status.SUCCEEDED ? own.done() : own.failed(),
                            null,
                            invocation);
                });
    }

    /**
     * Returns the time up to which an instance must catch up before it takes an input that has waited since the given
     * time. The result is later than that time if a step has since armed a timer whose deadline had passed by then.
     */
    public static long catchUpTimeFor(Interpreter<?, ?, ?> instance, long inputTime) {
        PendingWork work = instance.pendingWork();
        Schedule schedule = instance.table().schedule();
        long time = inputTime;
        for (PendingWork.Timer timer : work.timers()) {
            if (timer.due() > time && timer.due() <= instance.now()) {
                long entry = work.past()
                        .entryOf(schedule.internalTrigger(timer.trigger()).state(), timer.since());
                Slots data = instance.committedState().data();
                time = instance.linked.deadlines.hadPassedBy(timer, data, entry, inputTime) ? timer.due() : time;
            }
        }
        return time;
    }

    /** Returns the fields that the trigger's transitions see. */
    @Nullable
    Map<String, Object> fields() {
        return ending == null ? null : ending.fields();
    }

    /**
     * Returns the pending work that remains once the trigger is used up. A timer that repeats waits for its next round.
     *
     * @param until the time up to which the instance catches up
     */
    PendingWork remainingWork(InstanceState<?, ?, ?> instance, long until) {
        PendingWork work = instance.pendingWork();
        if (timer == null) {
            return work.with(requireNonNull(ending).over());
        }
        Schedule schedule = instance.table().schedule();
        if (!schedule.timer(trigger).repeats()) {
            return work.with(timer.fired());
        }
        long entry = work.past().entryOf(schedule.internalTrigger(trigger).state(), timer.since());
        try {
            return work.with(instance.linked.deadlines.afterRound(timer, instance.stagedData(), entry, until));
        } catch (Deadlines.UnworkableException failure) {
            throw StepFailures.ofDeadline(instance, failure);
        }
    }
}
