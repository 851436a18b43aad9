package dev.detent.internal.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkingTimeTest {
    private static final Set<DayOfWeek> WEEKDAYS = EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private static final WorkingCalendar OFFICE = new WorkingCalendar(
            "office",
            ZoneId.of("Europe/London"),
            WEEKDAYS,
            List.of(new WorkingCalendar.Hours(9 * 60, 17 * 60)),
            Set.of(LocalDate.of(2026, 12, 25), LocalDate.of(2026, 12, 28)));

    @ParameterizedTest
    @CsvSource(textBlock = """
            2026-03-27T10:00Z,      1d,   2026-03-30T10:00+01:00, over the spring change
            2026-10-23T10:00+01:00, 1d,   2026-10-26T10:00Z,      over the autumn change
            2026-03-27T16:00Z,      2h,   2026-03-30T10:00+01:00, hours over the spring change
            2026-01-05T09:00Z,      8h,   2026-01-05T17:00Z,      ends at closing time
            2026-01-05T17:00Z,      1d,   2026-01-07T09:00Z,      starts at closing time
            2026-01-03T12:00Z,      2d,   2026-01-07T09:00Z,      starts on a Saturday
            2026-01-05T06:00Z,      30m,  2026-01-05T09:30Z,      starts before opening time
            2026-12-24T11:00Z,      1d,   2026-12-29T11:00Z,      over two holidays
            2026-01-05T09:00Z,      24h,  2026-01-07T17:00Z,      hours are not days
            2026-01-05T15:00Z,      1d4h, 2026-01-07T11:00Z,      days and then hours
            2026-01-05T15:00Z,      2w,   2026-01-19T15:00Z,      weeks are those of the calendar
            2024-01-31T10:00Z,      1mo,  2024-02-29T10:00Z,      to 29 February
            2024-02-29T10:00Z,      1y,   2025-02-28T10:00Z,      from 29 February
            2026-01-30T10:00Z,      1mo,  2026-03-02T09:00Z,      a month that ends on a Saturday
            """)
    void countsWorkingTime(OffsetDateTime start, String delay, OffsetDateTime end, String why) {
        assertThat(new WorkingTime(OFFICE, day -> false)
                        .plus(start.toInstant(), Durations.parseDelay(delay).orElseThrow()))
                .as(why)
                .isEqualTo(end.toInstant());
    }

    @Test
    void aCalendarWhoseEveryDayIsAHolidayIsRefusedAndDoesNotLoop() {
        assertThatThrownBy(() -> new WorkingTime(OFFICE, day -> true).nextOpening(Instant.EPOCH))
                .hasMessage("the calendar 'office' has no working day in the ten years after 1970-01-01");
    }

    /** The zones change their clocks at 01:00, at 02:00, at midnight, by half an hour, and by a whole day. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            Europe/London,       2026-03-29
            Europe/London,       2026-10-25
            America/New_York,    2026-03-08
            America/New_York,    2026-11-01
            America/Santiago,    2026-04-05
            America/Santiago,    2026-09-06
            Australia/Lord_Howe, 2026-04-05
            Australia/Lord_Howe, 2026-10-04
            Pacific/Apia,        2011-12-30
            Asia/Kolkata,        2024-02-29
            Europe/Berlin,       2026-02-01
            UTC,                 2026-12-31
            """)
    void agreesWithCountingMinutes(ZoneId zone, LocalDate around) {
        Random random = new Random(around.toEpochDay());
        for (int trial = 0; trial < 60; trial++) {
            WorkingCalendar calendar = randomCalendar(zone, around, random);
            Instant start = around.minusDays(3)
                    .atStartOfDay(zone)
                    .plusMinutes(15L * random.nextInt(4 * 96))
                    .toInstant();
            Delay delay = new Delay(
                    random.nextInt(12) / 11,
                    random.nextInt(8) / 7,
                    random.nextInt(4),
                    Duration.ofMinutes(5L * random.nextInt(2) * random.nextInt(200)));

            assertThat(new WorkingTime(calendar, day -> false).plus(start, delay))
                    .as("%s after %s in %s", delay, start, calendar)
                    .isEqualTo(new MinuteCounter(calendar).end(start, delay));
        }
    }

    private static WorkingCalendar randomCalendar(ZoneId zone, LocalDate around, Random random) {
        int[] limits = random.ints(0, 49)
                .distinct()
                .limit(random.nextBoolean() ? 2 : 4)
                .map(half -> 30 * half)
                .sorted()
                .toArray();
        List<WorkingCalendar.Hours> hours = switch (random.nextInt(4)) {
            case 0 -> List.of(WorkingCalendar.Hours.ALL_DAY);
            case 1 -> List.of(new WorkingCalendar.Hours(30, 90), new WorkingCalendar.Hours(150, 1410));
            default ->
                IntStream.range(0, limits.length / 2)
                        .mapToObj(range -> new WorkingCalendar.Hours(limits[2 * range], limits[2 * range + 1]))
                        .toList();
        };
        return new WorkingCalendar(
                "random",
                zone,
                random.nextInt(3) == 0 ? WEEKDAYS : EnumSet.allOf(DayOfWeek.class),
                hours,
                random.ints(random.nextInt(3), -3, 6).mapToObj(around::plusDays).collect(Collectors.toSet()));
    }

    /** Looks at the wall clock once a minute. */
    private record MinuteCounter(WorkingCalendar calendar) {
        Instant end(Instant start, Delay delay) {
            Instant time = opening(start);
            time = opening(
                    whenTheClockShows(wall(time).plusMonths(delay.months()).plusWeeks(delay.weeks()), time));
            LocalDateTime wanted = wall(time);
            for (long days = 0; days < delay.days(); days += isWorkingDay(wanted.toLocalDate()) ? 1 : 0) {
                wanted = wanted.plusDays(1);
            }
            time = opening(whenTheClockShows(wanted, time));
            for (long worked = 0; worked < delay.time().toMinutes(); time = time.plus(MINUTE)) {
                worked += isOpen(time) ? 1 : 0;
            }
            return time;
        }

        /** A time that the clock jumps over comes as much later as the clock has jumped. */
        private Instant whenTheClockShows(LocalDateTime wanted, Instant from) {
            Instant time = from;
            while (wall(time).isBefore(wanted)) {
                time = time.plus(MINUTE);
            }
            Instant before = time.minus(MINUTE);
            return wall(time).equals(wanted) ? time : before.plus(Duration.between(wall(before), wanted));
        }

        private Instant opening(Instant from) {
            return Stream.iterate(from, time -> time.plus(MINUTE))
                    .filter(this::isOpen)
                    .findFirst()
                    .orElseThrow();
        }

        private boolean isOpen(Instant time) {
            LocalDateTime wall = wall(time);
            int minute = 60 * wall.getHour() + wall.getMinute();
            return isWorkingDay(wall.toLocalDate())
                    && calendar.hours().stream().anyMatch(hours -> hours.from() <= minute && minute < hours.to());
        }

        private boolean isWorkingDay(LocalDate date) {
            return calendar.days().contains(date.getDayOfWeek())
                    && !calendar.holidays().contains(date);
        }

        private LocalDateTime wall(Instant time) {
            return LocalDateTime.ofInstant(time, calendar.zone());
        }
    }
}
