package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.Compensation;
import dev.detent.internal.pending.Deadlines;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.MissedRounds;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The internal trigger that is due first: a timer, or the end of a task. If it is neither, {@link Upkeep} is due.
 *
 * @param timer the timer, or null for the end of a task
 * @param ending the invocation that has ended, or null for a timer
 */
public record DueTrigger(
        int trigger,
        PendingWork.@Nullable Timer timer,
        @Nullable Invocation ending) {
    /** If a timer and the end of a task are due at the same time, the timer comes first, so no deadline is bypassed. */
    public static DueTrigger firstOf(PendingWork work, Table table) {
        long time = work.nextStepTime();
        if (time == work.upkeepTime()) {
            return new DueTrigger(StateSchedule.NO_TRIGGER, null, null);
        }
        return work.timerAt(time)
                .map(armed -> new DueTrigger(armed.trigger(), armed, null))
                .orElseGet(() -> {
                    Invocation ended = work.endingAt(time);
                    StateSchedule own = waitingFor(ended, work, table)
                            .map(waiting -> table.schedule().of(waiting.state()))
                            .orElse(StateSchedule.NONE);
                    return new DueTrigger(
                            ended.status() == Invocation.Status.SUCCEEDED ? own.done() : own.failed(), null, ended);
                });
    }

    /** Returns the invocation whose state's transitions are offered an end. For an undo, that is a compensation. */
    private static Optional<Invocation> waitingFor(Invocation ended, PendingWork work, Table table) {
        return ended.isUndo()
                ? Compensation.underWay(work, table)
                        .filter(own -> table.schedule().of(own.state()).failed() != StateSchedule.NO_TRIGGER)
                        .findFirst()
                : Optional.of(ended);
    }

    boolean isUpkeep() {
        return timer == null && ending == null;
    }

    /** Fails the step if this trigger can be due as soon as its state is entered, and has come round again. */
    void requireNoLoop(InstanceState<?, ?, ?> instance, MissedRounds missedRounds) {
        Table table = instance.table();
        boolean mayBeDueAtOnce = ending == null
                ? table.schedule().timer(trigger).expression() != null
                : !ending.planIn(table).isJava()
                        || instance.pendingWork().undoLog().isFull();
        if (mayBeDueAtOnce
                && missedRounds.loopsWith(List.of(
                        trigger,
                        ending == null ? -1 : ending.state(),
                        instance.configuration(),
                        instance.data(),
                        instance.pendingWork().deferredEvents().size()))) {
            throw ending == null
                    ? StepFailures.ofTimerLoop(table, trigger)
                    : StepFailures.ofWorkLoop(table, ending.state());
        }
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
            return withoutEnding(work, instance.table());
        }

        Schedule schedule = instance.table().schedule();
        if (!schedule.timer(trigger).repeats()) {
            return work.with(timer.fired());
        }
        long entry = work.past().entryOf(schedule.internalTrigger(trigger).state(), timer.since());
        try {
            return work.with(instance.linked.deadlines.afterRound(timer, instance.stagedData(), entry, until));
        } catch (Deadlines.UnworkableException failure) {
            throw StepFailures.ofPendingWork(instance, failure);
        }
    }

    /** Returns the pending work that remains once a transition has taken the ending. */
    public PendingWork withoutEnding(PendingWork work, Table table) {
        Invocation ended = requireNonNull(ending);
        if (ended.isUndo()) {
            return waitingFor(ended, work, table)
                    .map(own -> Compensation.handedOver(work, ended, own, table))
                    .orElse(work);
        }
        PendingWork over = work.with(ended.over());
        return ended.status() == Invocation.Status.SUCCEEDED ? Compensation.counted(over, ended) : over;
    }
}
