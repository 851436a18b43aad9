package dev.detent.internal.expr;

import dev.detent.internal.time.Durations;
import dev.detent.internal.time.Timestamps;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Places numbers, timestamps and durations on one line of decimals, so that one analysis serves them all. */
public final class NumberLine {
    private static final int NANOSECOND_DIGITS = 9;

    private NumberLine() {}

    public static boolean contains(Object value) {
        return value instanceof Number || value instanceof Instant || value instanceof Duration;
    }

    /** Returns a number itself, the seconds of a duration, or the seconds since the start of a simulated run. */
    public static BigDecimal positionOf(Object value) {
        if (value instanceof Instant time) {
            return positionOf(Duration.between(Timestamps.SIMULATION_START, time));
        }
        if (value instanceof Duration length) {
            return Durations.seconds(length);
        }
        return value instanceof BigDecimal exact ? exact : BigDecimal.valueOf(((Number) value).longValue());
    }

    /** Returns the field's value at a position, or empty if the field has no value there. */
    public static Optional<Object> valueAt(BigDecimal position, Field field) {
        try {
            return Optional.of(field.accept(
                    switch (field.type().kind()) {
                        case INT -> position.toBigIntegerExact();
                        case TIMESTAMP -> Timestamps.SIMULATION_START.plus(Durations.ofSeconds(position));
                        case DURATION -> Durations.ofSeconds(position);
                        default -> position;
                    }));
        } catch (BadValueException | ArithmeticException | DateTimeException doesNotFit) {
            return Optional.empty();
        }
    }

    /** Returns how many digits the field's positions have after the point, or null if there is no limit. */
    public static @Nullable Integer scaleOf(Field field) {
        return switch (field.type().kind()) {
            case INT -> Integer.valueOf(0);
            case TIMESTAMP, DURATION -> Integer.valueOf(NANOSECOND_DIGITS);
            default -> field.scale();
        };
    }
}
