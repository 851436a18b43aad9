package dev.detent.internal.time;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneOffsetTransition;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The arithmetic of a working calendar. Each operation takes time in proportion to the number of days that it passes.
 *
 * @param moreHolidays tests for the holidays that Java supplies, in addition to those of the calendar
 */
public record WorkingTime(WorkingCalendar calendar, Predicate<LocalDate> moreHolidays) {
    /** Java may call every day a holiday, so the search for a working day must end somewhere. */
    private static final int MAX_DAYS_OFF = 3_660;

    /**
     * Returns the end of a delay. Counting begins at the next opening. Months and weeks are those of the zone, days are
     * working days at the same local time, and the rest counts working hours only.
     *
     * @throws DateTimeException if the calendar has no working day for ten years
     */
    public Instant plus(Instant start, Delay delay) {
        Instant time = nextOpening(start);
        if (delay.months() > 0 || delay.weeks() > 0) {
            time = nextOpening(local(time).plusMonths(delay.months()).plusWeeks(delay.weeks()));
        }
        if (delay.days() > 0) {
            LocalDateTime begin = local(time);
            LocalDate date = begin.toLocalDate();
            for (long day = 0; day < delay.days(); day++) {
                date = workingDayAfter(date);
            }
            time = nextOpening(date.atTime(begin.toLocalTime()));
        }
        return plusWorkingHours(time, delay.time());
    }

    private Instant plusWorkingHours(Instant start, Duration hours) {
        Instant time = start;
        Duration left = hours;
        for (Instant end = nextBoundary(time); time.plus(left).isAfter(end); end = nextBoundary(time)) {
            left = left.minus(Duration.between(time, end));
            time = nextOpening(end);
        }
        return time.plus(left);
    }

    /** Returns the time itself if it is working time, and otherwise the time at which work next begins. */
    public Instant nextOpening(Instant start) {
        Instant time = start;
        while (true) {
            LocalDateTime local = local(time);
            int minute = local.get(ChronoField.MINUTE_OF_DAY);
            if (!isWorkingDay(local.toLocalDate())) {
                Instant nextDay = workingDayAfter(local.toLocalDate())
                        .atStartOfDay(calendar.zone())
                        .toInstant();
                // Clocks that go back at midnight can repeat the end of a day after the next day has begun.
                time = nextDay.isAfter(time) ? nextDay : nextBoundary(time);
            } else if (calendar.hours().stream().anyMatch(hours -> hours.from() <= minute && minute < hours.to())) {
                return time;
            } else {
                time = nextBoundary(time);
            }
        }
    }

    private Instant nextOpening(LocalDateTime local) {
        return nextOpening(local.atZone(calendar.zone()).toInstant());
    }

    /**
     * Returns the first later time at which work may begin or end: a limit of the hours, midnight, or a clock change.
     */
    private Instant nextBoundary(Instant time) {
        ZonedDateTime zoned = time.atZone(calendar.zone());
        int minute = zoned.get(ChronoField.MINUTE_OF_DAY);
        int next = calendar.hours().stream()
                .flatMapToInt(hours -> IntStream.of(hours.from(), hours.to()))
                .filter(limit -> limit > minute)
                .findFirst()
                .orElse(WorkingCalendar.Hours.ALL_DAY.to());
        Instant boundary = zoned.toLocalDate().atStartOfDay().plusMinutes(next).toInstant(zoned.getOffset());
        ZoneOffsetTransition change = calendar.zone().getRules().nextTransition(time);
        return change != null && change.getInstant().isBefore(boundary) ? change.getInstant() : boundary;
    }

    private LocalDate workingDayAfter(LocalDate date) {
        for (int days = 1; days <= MAX_DAYS_OFF; days++) {
            if (isWorkingDay(date.plusDays(days))) {
                return date.plusDays(days);
            }
        }
        throw new DateTimeException(
                "the calendar " + quote(calendar.name()) + " has no working day in the ten years after " + date);
    }

    private boolean isWorkingDay(LocalDate date) {
        return calendar.days().contains(date.getDayOfWeek())
                && !calendar.holidays().contains(date)
                && !moreHolidays.test(date);
    }

    private LocalDateTime local(Instant time) {
        return LocalDateTime.ofInstant(time, calendar.zone());
    }
}
