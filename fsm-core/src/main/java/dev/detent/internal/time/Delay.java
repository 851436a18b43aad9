package dev.detent.internal.time;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;

/**
 * A length of time in the units in which it was written. The units matter, because months differ in length, and because
 * a working calendar counts days and hours differently.
 *
 * @param time the hours and the smaller units
 */
public record Delay(long months, long weeks, long days, Duration time) {
    public static final Delay ZERO = new Delay(0, 0, 0, Duration.ZERO);

    /** The longest delay of a timer. Adding so much to any timestamp stays far within the range of a {@code long}. */
    private static final Duration MAX_LENGTH = Duration.ofDays(36_500);

    private static final long MAX_MONTHS = 1_200;
    private static final Duration SHORTEST_MONTH = Duration.ofDays(28);
    private static final Duration LONGEST_MONTH = Duration.ofDays(31);

    /** Returns the delay in which each whole 24 hours of the duration are a day. */
    public static Delay of(Duration duration) {
        return new Delay(0, 0, duration.toDays(), duration.minusDays(duration.toDays()));
    }

    public static Delay ofMillis(long millis) {
        return of(Duration.ofMillis(millis));
    }

    /** Returns the length apart from the months, where a day has 24 hours. */
    public Duration withoutMonths() {
        return time.plusDays(Math.addExact(Math.multiplyExact(weeks, 7), days));
    }

    /**
     * Returns one form for all the delays that mean the same without a calendar, such as {@code 1d} and {@code 24h}.
     */
    public Delay normalized() {
        Delay rest = of(withoutMonths());
        return new Delay(months, 0, rest.days, rest.time);
    }

    public boolean isZero() {
        return equals(ZERO);
    }

    /** Returns whether this is a whole number of milliseconds, from zero to 36,500 days or 1,200 months. */
    public boolean fits() {
        return !time.isNegative()
                && days >= 0
                && months <= MAX_MONTHS
                && shortest().compareTo(MAX_LENGTH) <= 0
                && time.toNanosPart() % 1_000_000 == 0;
    }

    /** Returns the least time that this delay takes without a calendar. */
    public Duration shortest() {
        return withoutMonths().plus(SHORTEST_MONTH.multipliedBy(months));
    }

    /** Returns the most time that this delay takes without a calendar. */
    public Duration longest() {
        return withoutMonths().plus(LONGEST_MONTH.multipliedBy(months));
    }

    public Delay times(long factor) {
        return new Delay(months * factor, weeks * factor, days * factor, time.multipliedBy(factor));
    }

    /** Returns the end of this delay. The months are added first, and are those of UTC. */
    public Instant after(Instant start) {
        return (months == 0
                        ? start
                        : start.atOffset(ZoneOffset.UTC).plusMonths(months).toInstant())
                .plus(withoutMonths());
    }

    /** Returns the short form, such as {@code 1mo2d} or {@code 1h30m}. */
    @Override
    public String toString() {
        return isZero()
                ? "0s"
                : part(months, "mo")
                        + part(weeks, "w")
                        + part(days, "d")
                        + part(time.toHours(), "h")
                        + part(time.toMinutesPart(), "m")
                        + part(time.toSecondsPart(), "s")
                        + part(time.toMillisPart(), "ms")
                        + part(time.toNanosPart() % 1_000_000, "ns");
    }

    private static String part(long count, String unit) {
        return count == 0 ? "" : count + unit;
    }
}
