package dev.detent.internal.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A working calendar as it was written. Nothing in it has been checked yet.
 *
 * @param zone the time zone; null if the front end could not read one and has reported that
 * @param days the working days of the week, or null for all seven
 * @param hours the working hours, each written as {@code 09:00-17:00}, or null for the whole day
 */
public record CalendarDeclaration(
        Name name,
        @Nullable Name zone,
        @Nullable List<Name> days,
        @Nullable List<Name> hours,
        List<Name> holidays) {}
