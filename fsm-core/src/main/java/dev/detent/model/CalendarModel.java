package dev.detent.model;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** A working calendar of a {@link WorkflowModel}. */
public interface CalendarModel {
    /** Returns the name by which timers refer to the calendar. */
    String name();

    /** Returns the zone of the calendar's dates and times. */
    ZoneId zone();

    /** Returns the working days of the week, from Monday on. */
    List<DayOfWeek> days();

    /** Returns the working hours of each working day in ascending order, each written as {@code 09:00-17:00}. */
    List<String> hours();

    /** Returns the declared holidays in ascending order. Those that Java supplies are not among them. */
    List<LocalDate> holidays();

    /** Returns the position at which the calendar is declared. */
    SourcePosition position();
}
