package dev.detent.internal.console.view;

import dev.detent.dsl.FieldText;
import dev.detent.jdbc.WorkflowOverview;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes numbers, names and times as the pages show them. */
public final class Words {
    /** What is shown in place of a sensitive value. */
    public static final String MASK = "***";

    private static final DateTimeFormatter IN_UTC = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Words() {}

    public static String number(long number) {
        return String.format(Locale.US, "%,d", number);
    }

    /** Writes a count of an overview, which stops at a limit. */
    public static String capped(int count) {
        return number(count) + (count >= WorkflowOverview.MAX_COUNT ? "+" : "");
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static String capitalized(Enum<?> constant) {
        return constant.name().charAt(0) + lowerCase(constant).substring(1);
    }

    /** Writes a time for a browser whose script has not put it in the reader's zone. */
    public static String time(Instant time) {
        return IN_UTC.format(time);
    }

    /** Writes a field's value as it would be typed into a form. */
    public static String value(Object value) {
        if (value instanceof Duration length) {
            return FieldText.writeDuration(length);
        }
        return value instanceof List<?> || value instanceof Map<?, ?> || value instanceof Number
                ? FieldText.write(value)
                : value.toString();
    }
}
