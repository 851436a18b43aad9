package dev.detent.internal.time;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A calendar whose declaration has been checked. An instant is working time if its local date is one of the days and is
 * no holiday, and its local time is within the hours.
 *
 * @param hours the working hours of each working day, in ascending order and without overlaps
 */
public record WorkingCalendar(
        String name, ZoneId zone, Set<DayOfWeek> days, List<Hours> hours, Set<LocalDate> holidays) {
    /** A part of a day, in minutes from midnight. The end is not included. */
    public record Hours(int from, int to) {
        public static final Hours ALL_DAY = new Hours(0, 24 * 60);

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%02d:%02d-%02d:%02d", from / 60, from % 60, to / 60, to % 60);
        }
    }

    /** Returns whether a change of the clocks, which skips up to two hours, can skip all the work of a day. */
    public boolean mayLoseAWorkingDay() {
        return !zone.getRules().isFixedOffset()
                && hours.get(hours.size() - 1).to() - hours.get(0).from() <= 2 * 60;
    }

    /** Hashes only the name, because a calendar can have thousands of holidays. */
    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WorkingCalendar calendar
                && name.equals(calendar.name)
                && zone.equals(calendar.zone)
                && days.equals(calendar.days)
                && hours.equals(calendar.hours)
                && holidays.equals(calendar.holidays);
    }
}
