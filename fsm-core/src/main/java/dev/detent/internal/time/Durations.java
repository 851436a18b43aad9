package dev.detent.internal.time;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Parses and formats lengths of time as workflows write them: {@code 500ms}, {@code 1h30m}, {@code 7d}, {@code 1mo}, or
 * an ISO form such as {@code PT30M}.
 */
public final class Durations {
    public static final String FORMS = "write it as 500ms, 10s, 30m, 2h, 7d, 1h30m or PT30M, up to 36500d";

    /** The range of a duration in an expression is CEL's: 10,000 years in either direction. */
    private static final Duration MAX_VALUE = Duration.ofDays(3_652_500);

    private static final String WHOLE = "(?:([0-9]{1,13}) *%s *)?";
    private static final String FRACTIONAL = "(?:([0-9]{1,13}(?:\\.[0-9]{1,9})?) *%s *)?";
    private static final List<String> TIME_UNITS = List.of("h", "m", "s", "ms", "us", "ns");
    private static final List<Duration> TIME_LENGTHS = Stream.of(
                    ChronoUnit.HOURS,
                    ChronoUnit.MINUTES,
                    ChronoUnit.SECONDS,
                    ChronoUnit.MILLIS,
                    ChronoUnit.MICROS,
                    ChronoUnit.NANOS)
            .map(ChronoUnit::getDuration)
            .toList();

    // In both forms, the first four groups are the years, the months, the weeks and the days.
    private static final int WEEKS = 3;
    private static final int DAYS = 4;
    private static final Pattern SHORT_FORM = Pattern.compile("(?=[0-9])" + WHOLE.formatted("y") + WHOLE.formatted("mo")
            + Stream.concat(Stream.of("w", "d"), TIME_UNITS.stream())
                    .map(FRACTIONAL::formatted)
                    .collect(joining()));
    private static final Pattern ISO_FORM = Pattern.compile("(?i)\\+?P(?=[0-9T])"
            + Stream.of("Y", "M", "W", "D").map(WHOLE::formatted).collect(joining()) + "(T.*)?");

    private Durations() {}

    /** Returns the duration that the text spells, or empty if it spells no duration that {@link #fits}. */
    public static Optional<Duration> parse(String text) {
        return parseDelay(text).filter(delay -> delay.months() == 0).map(Delay::withoutMonths);
    }

    /** Returns the delay that the text spells, or empty if it spells no delay that {@linkplain Delay#fits fits}. */
    public static Optional<Delay> parseDelay(String text) {
        return anyDelay(text).filter(Delay::fits);
    }

    /** Returns the value of a duration field, which may be negative. Returns empty if the text spells no such value. */
    public static Optional<Duration> parseValue(String text) {
        boolean isNegative = text.startsWith("-");
        return anyDelay(isNegative ? text.substring(1) : text)
                .filter(delay -> delay.months() == 0)
                .map(delay -> isNegative ? delay.withoutMonths().negated() : delay.withoutMonths())
                .filter(Durations::isValue);
    }

    /** Returns whether the text is a delay that has months or years, and therefore no fixed length. */
    public static boolean hasMonths(String text) {
        return parseDelay(text).filter(delay -> delay.months() > 0).isPresent();
    }

    private static Optional<Delay> anyDelay(String text) {
        Matcher shortForm = SHORT_FORM.matcher(text);
        Matcher iso = ISO_FORM.matcher(text);
        try {
            if (shortForm.matches()) {
                Duration time = Duration.ZERO;
                for (int unit = 0; unit < TIME_UNITS.size(); unit++) {
                    time = time.plus(times(TIME_LENGTHS.get(unit), count(shortForm, DAYS + 1 + unit)));
                }
                return Optional.of(withDates(shortForm, time));
            }
            return iso.matches()
                    ? Optional.of(withDates(iso, Duration.parse("P" + requireNonNullElse(iso.group(DAYS + 1), "0D"))))
                    : Optional.empty();
        } catch (DateTimeParseException | ArithmeticException notADuration) {
            return Optional.empty();
        }
    }

    /** Returns the delay with the matched years, months, weeks and days. Their fractions are added to the time. */
    private static Delay withDates(Matcher parts, Duration time) {
        BigDecimal weeks = count(parts, WEEKS);
        BigDecimal days = count(parts, DAYS);
        return new Delay(
                12 * count(parts, 1).longValue() + count(parts, 2).longValue(),
                weeks.longValue(),
                days.longValue(),
                time.plus(times(Duration.ofDays(7), weeks.remainder(BigDecimal.ONE)))
                        .plus(times(Duration.ofDays(1), days.remainder(BigDecimal.ONE))));
    }

    private static BigDecimal count(Matcher parts, int group) {
        return new BigDecimal(requireNonNullElse(parts.group(group), "0"));
    }

    private static Duration times(Duration unit, BigDecimal count) {
        return ofSeconds(seconds(unit).multiply(count));
    }

    /** Returns the exact number of seconds. */
    public static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toSeconds()).add(BigDecimal.valueOf(duration.toNanosPart(), 9));
    }

    /**
     * Returns the duration of so many seconds.
     *
     * @throws ArithmeticException if the number is too large, or is not a whole number of nanoseconds
     */
    public static Duration ofSeconds(BigDecimal seconds) {
        return Duration.ofSeconds(
                seconds.toBigInteger().longValueExact(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValueExact());
    }

    /** Returns whether the duration is a whole number of milliseconds, from zero to 36,500 days. */
    public static boolean fits(Duration duration) {
        return Delay.of(duration).fits();
    }

    /** Returns whether the duration is within the range of a duration field. */
    public static boolean isValue(Duration duration) {
        return duration.compareTo(MAX_VALUE) <= 0 && duration.compareTo(MAX_VALUE.negated()) >= 0;
    }

    public static String format(long millis) {
        return format(Duration.ofMillis(millis));
    }

    public static String format(Duration duration) {
        return (duration.isNegative() ? "-" : "") + Delay.of(duration.abs());
    }
}
