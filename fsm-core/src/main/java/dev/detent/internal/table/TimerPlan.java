package dev.detent.internal.table;

import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.time.Delay;
import dev.detent.internal.time.WorkingCalendar;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A timer whose declaration has been checked. It has either a delay or an expression, which reads only data and {@code
 * now}. Two plans are equal regardless of the spacing of their expressions.
 *
 * @param text the delay or the expression as it was written
 */
public record TimerPlan(
        TimerDeclaration.Kind kind,
        @Nullable Delay delay,
        @Nullable Expr expression,
        @Nullable WorkingCalendar calendar,
        String text) {
    /** Matches each word that can be a data field in the name of a timer, whose first word is its kind. */
    private static final Pattern FIELD = Pattern.compile("(?<=[^\\w.\"'])[A-Za-z_]\\w*+(?!\\()");

    /** Returns the name of the timer's trigger, such as {@code after 30m} or {@code every 1d (office)}. */
    public String name() {
        return MessageText.kebabCase(kind) + " " + text + (calendar == null ? "" : " (" + calendar.name() + ")");
    }

    /**
     * Returns a form of a timer's name that neither spacing nor the renaming of a data field changes.
     *
     * @param presentName gives the name that a data field has now
     */
    public static String comparableName(String name, UnaryOperator<String> presentName) {
        return FIELD.matcher(name)
                .replaceAll(field -> Matcher.quoteReplacement(presentName.apply(field.group())))
                .replaceAll("(?<=\\W)\\s+|\\s+(?=\\W)", "");
    }

    public boolean repeats() {
        return kind == TimerDeclaration.Kind.EVERY;
    }

    /** Returns the delay in milliseconds if it is the same for every instance at any time, and otherwise 0. */
    public long constantMillis() {
        return delay == null || delay.months() > 0 || calendar != null
                ? 0
                : delay.withoutMonths().toMillis();
    }

    /** Returns whether the timer fires once, at a constant time after its state was entered. */
    public boolean isFixed() {
        return !repeats() && constantMillis() > 0;
    }

    /** Returns the data fields that the deadline is computed from. */
    public List<Expr.Read> inputs() {
        return expression == null ? List.of() : expression.reads();
    }

    /** Returns whether the label sets a field that the deadline is computed from. */
    public boolean mayBeMovedBy(Label label) {
        return expression != null
                && label.operations().stream()
                        .flatMap(operation -> operation.assignments().stream())
                        .map(Assignment::target)
                        .anyMatch(inputs()::contains);
    }

    /**
     * Returns whether this timer is certain to fire, just once, before the other first does. This timer must have been
     * started no later than the other. Nothing is certain about a deadline that comes from data.
     *
     * @param startedTogether whether both timers belong to one state
     */
    public boolean precedes(TimerPlan other, boolean startedTogether) {
        Delay later = other.delay;
        if (repeats() || delay == null || later == null || !Objects.equals(calendar, other.calendar)) {
            return false;
        }
        if (calendar == null && delay.longest().compareTo(later.shortest()) < 0) {
            return true;
        }
        // On a calendar, different numbers of months or weeks can end at the same opening. So can different numbers of
        // days, if the clocks skip the working hours of the earlier day.
        boolean daysMayEndTogether = calendar != null && calendar.mayLoseAWorkingDay();
        return startedTogether
                && delay.months() == later.months()
                && delay.weeks() == later.weeks()
                && delay.days() <= later.days()
                && delay.time().compareTo(later.time()) <= 0
                && (daysMayEndTogether ? !delay.time().equals(later.time()) : !delay.equals(later));
    }

    public TimerPlan withExpression(UnaryOperator<Expr> replacement) {
        return expression == null ? this : new TimerPlan(kind, delay, replacement.apply(expression), calendar, text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TimerPlan plan
                && kind == plan.kind
                && Objects.equals(delay, plan.delay)
                && Objects.equals(expression, plan.expression)
                && Objects.equals(calendar, plan.calendar);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, delay, expression, calendar);
    }
}
