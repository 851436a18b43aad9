package dev.detent.internal.pending;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.EvaluationException;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TimerArithmetic;
import dev.detent.internal.table.TimerPlan;
import java.time.LocalDate;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Arms the timers that are not {@linkplain TimerPlan#isFixed fixed}: those that repeat, read data, count months or
 * follow a calendar. This class is thread-safe.
 */
public final class Deadlines {
    /** Thrown when a deadline cannot be worked out. The message names the timer, and the cause says why. */
    public static final class UnworkableException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        UnworkableException(String message, RuntimeException cause) {
            super(message, cause);
        }
    }

    private final Table table;
    private final Schedule schedule;
    private final Map<String, Predicate<LocalDate>> holidays;
    private final IdentityHashMap<Expr, Function<Environment, Object>> compiled = new IdentityHashMap<>();
    private final boolean areAllFixed;

    /**
     * Compiles the expressions of a table's timers.
     *
     * @param holidays the holidays that Java supplies, by the name of their calendar
     */
    public Deadlines(Table table, Map<String, Predicate<LocalDate>> holidays) {
        this.table = table;
        this.schedule = table.schedule();
        this.holidays = Map.copyOf(holidays);
        schedule.timers()
                .flatMap(timer -> Stream.ofNullable(timer.expression()))
                .forEach(expression -> compiled.computeIfAbsent(expression, Evaluator::ofData));
        areAllFixed = schedule.timers().allMatch(TimerPlan::isFixed);
    }

    /** Returns whether this class has nothing to do, in which case no step can leave a timer due at once. */
    public boolean areAllFixed() {
        return areAllFixed;
    }

    /**
     * Returns the pending work at the end of a step. Each timer of a state that the step has entered is armed, and so
     * is each timer that reads a field which the step has changed.
     *
     * @param work the pending work, with the entry times as the step has left them
     */
    public PendingWork afterStep(
            PendingWork work, Configuration configuration, Set<Integer> entered, Slots before, Slots after, long now) {
        PendingWork next = work;
        for (int state : table.active(configuration)) {
            for (int trigger : schedule.of(state).timers()) {
                TimerPlan plan = schedule.timer(trigger);
                boolean isMoved = plan.inputs().stream().anyMatch(read -> !before.agreesAt(read.index(), after));
                if (!plan.isFixed() && (isMoved || entered.contains(state))) {
                    long entry = work.past().entryOf(state, now);
                    // An interval that had no value has had no rounds, so it counts from the step that gives it one.
                    long since = entered.contains(state) || !plan.repeats()
                            ? entry
                            : work.timer(trigger).map(PendingWork.Timer::since).orElse(Math.max(entry, now));
                    PendingWork without = next.withoutTimer(trigger);
                    next = armed(trigger, after, entry, since, Math.max(entry, now))
                            .map(without::with)
                            .orElse(without);
                }
            }
        }
        return next;
    }

    /**
     * Returns the timer with its deadline, or with the present time if the deadline has passed. Returns empty if the
     * timer reads an optional field that has no value.
     */
    public Optional<PendingWork.Timer> armed(int trigger, Slots data, long entry, long since, long now) {
        return compute(trigger, data, now, timer -> timer.deadline(entry, since))
                .map(deadline -> new PendingWork.Timer(trigger, Math.max(deadline, now), since));
    }

    /**
     * Returns a repeating timer as it is after the round that is due. Unless it has {@code catchUp}, it skips the
     * further rounds that are due by the given time.
     */
    public PendingWork.Timer afterRound(PendingWork.Timer due, Slots data, long entry, long until) {
        int trigger = due.trigger();
        long since = schedule.internalTrigger(trigger).catchesUp()
                ? due.due()
                : compute(trigger, data, due.due(), timer -> timer.latestRound(entry, due.due(), until))
                        .orElse(due.due());
        return armed(trigger, data, entry, since, since).orElse(due.fired());
    }

    /**
     * Returns whether a timer's own deadline had passed by the given time. Such a timer is due later than that if the
     * step that armed it came later.
     */
    public boolean hadPassedBy(PendingWork.Timer timer, Slots data, long entry, long time) {
        if (timer.due() == PendingWork.NEVER || schedule.timer(timer.trigger()).expression() == null) {
            return false;
        }
        try {
            return compute(timer.trigger(), data, timer.due(), own -> own.deadline(entry, timer.since()))
                    .filter(deadline -> deadline <= time)
                    .isPresent();
        } catch (UnworkableException storedDeadlineStands) {
            return false;
        }
    }

    private Optional<Long> compute(int trigger, Slots data, long now, ToLongFunction<TimerArithmetic> calculation) {
        TimerPlan plan = schedule.timer(trigger);
        try {
            return Optional.of(calculation.applyAsLong(new TimerArithmetic(
                    plan,
                    expression -> requireNonNull(compiled.get(expression)).apply(Environment.of(data, now)),
                    holidays)));
        } catch (RuntimeException failure) {
            if (failure instanceof EvaluationException noValue && noValue.isForAbsentValue()) {
                return Optional.empty();
            }
            String state = table.states().get(schedule.internalTrigger(trigger).state());
            throw new UnworkableException(
                    "the timer " + quote(plan.name()) + " of " + quote(state) + " has no deadline", failure);
        }
    }
}
