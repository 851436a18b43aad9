package dev.detent.internal.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;

/** Parses timestamps and dates as people write them. */
public final class Timestamps {
    /** The time at which a simulated run starts, unless the user gives another. */
    public static final Instant SIMULATION_START = Instant.parse("2026-01-01T00:00:00Z");

    public static final String FORMS = "write it with a time and an offset, as in 2026-03-01T09:30:00Z";

    // The range is CEL's, and keeps the year to the four digits that other programs read.
    private static final Instant MIN = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant MAX = Instant.parse("9999-12-31T23:59:59.999999999Z");

    /** YAML's own timestamps may have a space before the time and before the offset, and fields of one digit. */
    private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-M-d[['T'][ ]H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("]][[ ]")
            .parseLenient()
            .appendOffset("+HH", "Z")
            .appendPattern("][[ ]XX][[ ]")
            .appendOffset("+H", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Timestamps() {}

    /** Returns the instant that the text spells, or empty if the text lacks a time or an offset, or is out of range. */
    public static Optional<Instant> parse(String text) {
        return parts(text)
                .filter(parts -> parts.isSupported(ChronoField.INSTANT_SECONDS))
                .map(Instant::from)
                .filter(Timestamps::fits);
    }

    /** Returns the date that the text spells, or empty if the text is not just a date. */
    public static Optional<LocalDate> parseDate(String text) {
        return parts(text)
                .filter(parts ->
                        !parts.isSupported(ChronoField.HOUR_OF_DAY) && !parts.isSupported(ChronoField.OFFSET_SECONDS))
                .map(LocalDate::from);
    }

    /** Returns what a date, or a date with a time, lacks to be a timestamp. Returns empty for any other text. */
    public static Optional<String> missingPart(String text) {
        return parts(text)
                .filter(parts -> !parts.isSupported(ChronoField.INSTANT_SECONDS))
                .map(parts -> parts.isSupported(ChronoField.HOUR_OF_DAY) ? "offset" : "time of day");
    }

    private static Optional<TemporalAccessor> parts(String text) {
        try {
            return Optional.of(FORMAT.parse(text.strip()));
        } catch (DateTimeException malformed) {
            return Optional.empty();
        }
    }

    /** Returns whether the instant is in one of the years from 1 to 9999. */
    public static boolean fits(Instant time) {
        return !time.isBefore(MIN) && !time.isAfter(MAX);
    }
}
