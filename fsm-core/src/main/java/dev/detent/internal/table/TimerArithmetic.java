package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.EvaluationException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.time.Delay;
import dev.detent.internal.time.Timestamps;
import dev.detent.internal.time.WorkingCalendar;
import dev.detent.internal.time.WorkingTime;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out the deadlines of one timer, given the value of its expression. Times are in epoch milliseconds, and a
 * deadline between two milliseconds is rounded up. The methods throw {@link ArithmeticException} if a deadline
 * overflows, or if the value cannot be a deadline.
 */
public final class TimerArithmetic {
    private final TimerPlan plan;
    private final Object value;
    private final @Nullable WorkingTime workingTime;

    /**
     * Prepares the arithmetic of a timer.
     *
     * @param valueOf gives the value of the timer's expression, if the timer has one
     * @param holidays the holidays that Java supplies, by the name of their calendar
     */
    public TimerArithmetic(TimerPlan plan, Function<Expr, Object> valueOf, Map<String, Predicate<LocalDate>> holidays) {
        this.plan = plan;
        Expr expression = plan.expression();
        value = expression == null
                ? requireNonNull(plan.delay())
                : EvaluationException.requirePresent(valueOf.apply(expression), plan.text());
        WorkingCalendar calendar = plan.calendar();
        workingTime = calendar == null
                ? null
                : new WorkingTime(calendar, holidays.getOrDefault(calendar.name(), day -> false));
    }

    /**
     * Returns the deadline, which may be in the past.
     *
     * @param entry when the timer's state was entered
     * @param since the entry or, for a timer that repeats, the latest round that it has had since then
     */
    public long deadline(long entry, long since) {
        if (value instanceof Instant time) {
            return millis(workingTime == null ? time : workingTime.nextOpening(time));
        }
        if (!plan.repeats()) {
            return millis(round(entry, 1));
        }
        long origin = origin(entry, since);
        return millis(round(origin, firstRoundAfter(origin, since)));
    }

    /** Returns the latest round of a repeating timer that is due by {@code until}, given an earlier or equal round. */
    public long latestRound(long entry, long known, long until) {
        long origin = origin(entry, known);
        long rounds = firstRoundAfter(origin, until) - 1;
        return rounds == 0 ? known : Math.max(known, millis(round(origin, rounds)));
    }

    /**
     * Returns the time from which rounds are counted. Written dates are counted from the entry, so that a short month
     * or a clock change does not move the later rounds.
     */
    private long origin(long entry, long since) {
        boolean hasDates = value instanceof Delay delay
                && (delay.months() > 0 || (workingTime != null && (delay.weeks() > 0 || delay.days() > 0)));
        return hasDates ? entry : since;
    }

    /** Returns the number of the first round after the time, and computes only logarithmically many rounds. */
    private long firstRoundAfter(long origin, long time) {
        Instant limit = Instant.ofEpochMilli(time);
        long above = 1;
        while (!round(origin, above).isAfter(limit)) {
            above *= 2;
        }
        long notAbove = above / 2;
        while (above - notAbove > 1) {
            long middle = (above + notAbove) / 2;
            if (round(origin, middle).isAfter(limit)) {
                above = middle;
            } else {
                notAbove = middle;
            }
        }
        return above;
    }

    private Instant round(long origin, long number) {
        Instant start = Instant.ofEpochMilli(origin);
        Delay delay = delay().times(number);
        return workingTime == null ? delay.after(start) : workingTime.plus(start, delay);
    }

    private Delay delay() {
        if (!(value instanceof Duration length)) {
            return (Delay) value;
        }
        if (plan.repeats() && (length.isNegative() || length.isZero())) {
            throw new EvaluationException("the time between two rounds must be positive");
        }
        Delay delay = length.isNegative()
                ? Delay.ZERO
                : Delay.ofMillis(length.plusNanos(999_999).toMillis());
        if (!delay.fits()) {
            throw new EvaluationException("the delay is longer than 36,500 days");
        }
        return delay;
    }

    private static long millis(Instant deadline) {
        if (!Timestamps.fits(deadline)) {
            throw new EvaluationException("the deadline is after the year 9999");
        }
        return deadline.plusNanos(999_999).toEpochMilli();
    }
}
