package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.CalendarDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.time.Timestamps;
import dev.detent.internal.time.WorkingCalendar;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks a workflow's calendars, and finds them by name. */
public final class CalendarChecker {
    private static final Pattern HOURS =
            Pattern.compile("([01]?[0-9]|2[0-3]):([0-5][0-9]) *[-\u2013] *([01]?[0-9]|2[0-3]|24(?=:00)):([0-5][0-9])");

    private final Findings findings;

    /** The calendars by name. The value is empty for a calendar whose declaration is faulty. */
    private final Map<String, Optional<WorkingCalendar>> calendars = new LinkedHashMap<>();

    private boolean isFaulty;

    public CalendarChecker(List<CalendarDeclaration> declarations, Findings findings) {
        this.findings = findings;
        for (CalendarDeclaration declared : declarations) {
            Name name = declared.name();
            if (calendars.putIfAbsent(name.text(), check(declared)) != null) {
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY,
                        name.place(),
                        "the calendar " + quote(name.text()) + " is declared twice",
                        "remove one");
            }
        }
    }

    /** Returns the calendar, or empty if it is faulty or unknown. An unknown name is reported. */
    public Optional<WorkingCalendar> resolve(Name name) {
        if (!calendars.containsKey(name.text())) {
            findings.add(
                    DiagnosticCode.UNKNOWN_CALENDAR,
                    name.place(),
                    "unknown calendar " + quote(name.text()),
                    calendars.isEmpty()
                            ? "declare it under 'calendars'"
                            : NameSuggester.help(name.text(), calendars.keySet(), "calendars"));
        }
        return calendars.getOrDefault(name.text(), Optional.empty());
    }

    private Optional<WorkingCalendar> check(CalendarDeclaration declared) {
        isFaulty = false;
        Optional<ZoneId> zone = Optional.ofNullable(declared.zone()).flatMap(this::zone);
        Set<DayOfWeek> days = declared.days() == null
                ? EnumSet.allOf(DayOfWeek.class)
                : declared.days().stream().flatMap(this::days).collect(Collectors.toSet());
        List<WorkingCalendar.Hours> hours =
                declared.hours() == null ? List.of(WorkingCalendar.Hours.ALL_DAY) : hours(declared.hours());
        Set<LocalDate> holidays = declared.holidays().stream()
                .flatMap(day -> holiday(day).stream())
                .collect(Collectors.toUnmodifiableSet());
        Name name = declared.name();
        if (!isFaulty && (days.isEmpty() || hours.isEmpty())) {
            report(
                    name,
                    "the calendar " + quote(name.text()) + " has no working time",
                    days.isEmpty()
                            ? "list some 'days', or leave that key out"
                            : "give it 'hours', or leave that key out");
        }
        return zone.filter(known -> !isFaulty)
                .map(known -> new WorkingCalendar(name.text(), known, Set.copyOf(days), hours, holidays));
    }

    private Optional<ZoneId> zone(Name zone) {
        try {
            return Optional.of(ZoneId.of(zone.text()));
        } catch (DateTimeException unknown) {
            report(
                    zone,
                    "there is no time zone " + quote(zone.text()),
                    NameSuggester.nearest(zone.text(), new TreeSet<>(ZoneId.getAvailableZoneIds()))
                            .map(NameSuggester::didYouMean)
                            .orElse("name a zone of the IANA database, such as Europe/London, or UTC"));
            return Optional.empty();
        }
    }

    /** Returns one day, or the days of a range such as {@code mon-fri}. */
    private Stream<DayOfWeek> days(Name written) {
        List<Optional<DayOfWeek>> ends = Stream.of(written.text().split(" ?[-\u2013] ?", 2))
                .map(CalendarChecker::day)
                .toList();
        if (ends.stream().anyMatch(Optional::isEmpty)) {
            report(
                    written,
                    quote(written.text()) + " is not a day of the week",
                    "the days are mon, tue, wed, thu, fri, sat and sun; write [mon, wed] or mon-fri for several");
            return Stream.empty();
        }
        DayOfWeek first = ends.get(0).orElseThrow();
        int more = Math.floorMod(ends.get(ends.size() - 1).orElseThrow().getValue() - first.getValue(), 7);
        return IntStream.rangeClosed(0, more).mapToObj(first::plus);
    }

    private static Optional<DayOfWeek> day(String text) {
        return Stream.of(DayOfWeek.values())
                .filter(day -> text.length() >= 3 && day.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .findFirst();
    }

    private List<WorkingCalendar.Hours> hours(List<Name> written) {
        List<WorkingCalendar.Hours> all = new ArrayList<>();
        for (Name range : written) {
            Matcher parts = HOURS.matcher(range.text());
            if (!parts.matches()) {
                report(range, quote(range.text()) + " is not a range of hours", "write it as 09:00-17:00");
                continue;
            }
            WorkingCalendar.Hours hours = new WorkingCalendar.Hours(minute(parts, 1), minute(parts, 3));
            if (hours.to() <= hours.from()) {
                report(
                        range,
                        "the hours " + quote(range.text())
                                + " have no working time, as they do not end after they begin",
                        "for work across midnight, list two ranges, as in [00:00-06:00, 22:00-24:00]");
            } else if (all.stream().anyMatch(other -> other.from() < hours.to() && hours.from() < other.to())) {
                report(range, "the hours " + quote(range.text()) + " overlap other hours", "join the two ranges");
            } else {
                all.add(hours);
            }
        }
        return all.stream()
                .sorted(Comparator.comparingInt(WorkingCalendar.Hours::from))
                .toList();
    }

    private static int minute(Matcher parts, int hourGroup) {
        return 60 * Integer.parseInt(parts.group(hourGroup)) + Integer.parseInt(parts.group(hourGroup + 1));
    }

    private Optional<LocalDate> holiday(Name written) {
        Optional<LocalDate> date = Timestamps.parseDate(written.text());
        if (date.isEmpty()) {
            report(written, "a holiday must be a date, but is " + quote(written.text()), "write it as 2026-12-25");
        }
        return date;
    }

    private void report(Name subject, String message, String help) {
        isFaulty = true;
        findings.add(DiagnosticCode.TYPE_MISMATCH, subject.place(), message, help);
    }
}
