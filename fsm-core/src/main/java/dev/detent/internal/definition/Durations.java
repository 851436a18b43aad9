package dev.detent.internal.definition;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses and formats durations as workflows write them: {@code 500ms}, {@code 1h30m}, {@code 7d}, or the ISO form
 * {@code PT30M}.
 */
public final class Durations {
    public static final String FORMS = "write it as 500ms, 10s, 30m, 2h, 7d, 1h30m or PT30M, up to 36500d";

    /** The maximum is so far below the range of a {@code long} that adding durations to deadlines does not overflow. */
    private static final Duration MAX_DURATION = Duration.ofDays(36_500);

    private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
    private static final List<Long> MILLIS = List.of(86_400_000L, 3_600_000L, 60_000L, 1_000L, 1L);
    private static final Pattern SHORT_FORM = Pattern.compile(UNITS.stream()
            .map(unit -> "(?:([0-9]{1,13}(?:\\.[0-9]{1,9})?) *" + unit + " *)?")
            .collect(joining()));

    private Durations() {}

    /** Returns the duration that the text spells, or empty if the text is not a duration that {@link #fits}. */
    public static Optional<Duration> parse(String text) {
        Matcher parts = SHORT_FORM.matcher(text);
        try {
            return Optional.of(!text.isEmpty() && parts.matches() ? sum(parts) : Duration.parse(text))
                    .filter(Durations::fits);
        } catch (DateTimeParseException | ArithmeticException notADuration) {
            return Optional.empty();
        }
    }

    private static Duration sum(Matcher parts) {
        BigDecimal millis = BigDecimal.ZERO;
        for (int unit = 0; unit < UNITS.size(); unit++) {
            BigDecimal count = new BigDecimal(requireNonNullElse(parts.group(unit + 1), "0"));
            millis = millis.add(count.multiply(BigDecimal.valueOf(MILLIS.get(unit))));
        }
        return Duration.ofMillis(millis.longValueExact());
    }

    /** Returns whether the duration is a whole number of milliseconds, from zero to 36,500 days. */
    public static boolean fits(Duration duration) {
        return !duration.isNegative()
                && duration.compareTo(MAX_DURATION) <= 0
                && duration.toNanosPart() % 1_000_000 == 0;
    }

    public static String format(long millis) {
        StringBuilder text = new StringBuilder();
        long left = millis;
        for (int unit = 0; unit < UNITS.size(); unit++) {
            if (left >= MILLIS.get(unit)) {
                text.append(left / MILLIS.get(unit)).append(UNITS.get(unit));
                left %= MILLIS.get(unit);
            }
        }
        return millis == 0 ? "0s" : text.toString();
    }
}
