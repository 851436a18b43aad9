package dev.detent.internal.model;

import dev.detent.internal.compile.resolve.CalendarChecker;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.table.Lists;
import dev.detent.internal.time.WorkingCalendar;
import dev.detent.model.CalendarModel;
import dev.detent.model.SourcePosition;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

record DeclaredCalendar(
        String name,
        ZoneId zone,
        List<DayOfWeek> days,
        List<String> hours,
        List<LocalDate> holidays,
        SourcePosition position)
        implements CalendarModel {
    /** Returns the calendars of a definition that has no errors. */
    static List<CalendarModel> allOf(Definition definition) {
        CalendarChecker checked = new CalendarChecker(definition.calendars(), new Findings());
        return Lists.map(definition.calendars(), declared -> {
            WorkingCalendar calendar = checked.resolve(declared.name()).orElseThrow();
            return new DeclaredCalendar(
                    calendar.name(),
                    calendar.zone(),
                    calendar.days().stream().sorted().toList(),
                    Lists.map(calendar.hours(), Object::toString),
                    calendar.holidays().stream().sorted().toList(),
                    DeclarationPosition.of(declared.name().place()));
        });
    }
}
