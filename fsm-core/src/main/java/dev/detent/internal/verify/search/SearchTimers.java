package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.EvaluationException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.TimerArithmetic;
import dev.detent.internal.table.TimerPlan;
import dev.detent.internal.time.Timestamps;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running timers of an instance in a real run. This record is immutable. If nothing depends on the date, the clock
 * stands still and the deadlines come nearer, so that runs which differ only in the time of day reach equal states.
 *
 * @param now the time in epoch milliseconds
 * @param running the timers by trigger
 */
record SearchTimers(long now, Map<Integer, Running> running) {
    static final SearchTimers NONE = new SearchTimers(Timestamps.SIMULATION_START.toEpochMilli(), Map.of());

    /**
     * A timer of an active state. The last two values are 0 if its delay is constant.
     *
     * @param left the milliseconds until the deadline, or {@link PendingWork#NEVER} if the timer waits for data
     * @param entry when its state was entered
     * @param since as in {@link PendingWork.Timer}, or {@link PendingWork#NEVER} for an interval that has no value
     */
    record Running(long left, long entry, long since) {}

    /** Returns the milliseconds until each deadline. */
    Stream<Long> timesLeft() {
        return running.values().stream().map(Running::left).filter(left -> left != PendingWork.NEVER);
    }

    /** Returns the first written of the timers that are due. */
    Optional<Integer> due() {
        return running.keySet().stream()
                .filter(timer -> timer(timer).left() == 0)
                .min(Integer::compare);
    }

    SearchTimers after(long millis, boolean movesClock) {
        Map<Integer, Running> later = new HashMap<>(running);
        later.replaceAll((trigger, timer) -> timer.left() == PendingWork.NEVER
                ? timer
                : new Running(timer.left() - millis, timer.entry(), timer.since()));
        return new SearchTimers(movesClock ? now + millis : now, Map.copyOf(later));
    }

    /** Returns these timers with one started. If its delay is not constant, it waits for {@link #arming}. */
    SearchTimers starting(int trigger, TimerPlan plan) {
        long constant = plan.constantMillis();
        return with(trigger, constant > 0 ? new Running(constant, 0, 0) : new Running(PendingWork.NEVER, now, now));
    }

    /** Returns these timers as they are when one has fired, and before its transition is selected. */
    SearchTimers firing(int trigger, TimerPlan plan, Function<Expr, Object> valueOf) {
        if (plan.constantMillis() > 0) {
            return plan.repeats() ? starting(trigger, plan) : with(trigger, null);
        }
        Running fired = timer(trigger);
        return plan.repeats()
                ? with(trigger, new Running(0, fired.entry(), now)).arming(trigger, plan, valueOf)
                : with(trigger, new Running(PendingWork.NEVER, fired.entry(), fired.since()));
    }

    /** Returns these timers with the deadline of one worked out, as {@link Deadlines} does. */
    SearchTimers arming(int trigger, TimerPlan plan, Function<Expr, Object> valueOf) {
        Running timer = timer(trigger);
        long since = Math.min(timer.since(), now);
        try {
            long deadline = new TimerArithmetic(plan, valueOf, Map.of()).deadline(timer.entry(), since);
            return with(trigger, new Running(Math.max(0, deadline - now), timer.entry(), since));
        } catch (EvaluationException failure) {
            if (!failure.isForAbsentValue()) {
                throw failure;
            }
            return with(trigger, new Running(PendingWork.NEVER, timer.entry(), PendingWork.NEVER));
        }
    }

    SearchTimers with(int trigger, @Nullable Running timer) {
        Map<Integer, Running> changed = new HashMap<>(running);
        changed.compute(trigger, (same, old) -> timer);
        return new SearchTimers(now, Map.copyOf(changed));
    }

    private Running timer(int trigger) {
        return requireNonNull(running.get(trigger));
    }
}
