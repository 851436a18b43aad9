package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.CalendarDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code calendars}. The compiler checks the zones, days, hours and dates. */
final class CalendarReader {
    private CalendarReader() {}

    static List<CalendarDeclaration> read(MapReader workflow) {
        List<CalendarDeclaration> calendars = new ArrayList<>();
        for (YamlNode.Entry entry : workflow.entries("calendars", "{office: {zone: Europe/London}}")) {
            workflow.name(entry.key(), "a calendar")
                    .ifPresent(name -> calendars.add(calendar(name, entry.value(), workflow)));
        }
        return calendars;
    }

    private static CalendarDeclaration calendar(Name name, YamlNode node, MapReader workflow) {
        if (!(node instanceof YamlNode.Mapping map)) {
            workflow.mismatch(
                    node,
                    "the calendar " + quote(name.text()),
                    "a map",
                    "write it as {zone: Europe/London, days: mon-fri}");
            return new CalendarDeclaration(name, null, null, null, List.of());
        }
        MapReader reader = workflow.nested(map, AllowedKeys.CALENDAR);
        if (!reader.has("zone") && !reader.isPartial()) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    name.place(),
                    "the calendar " + quote(name.text()) + " has no 'zone'",
                    "name the zone of its dates, such as Europe/London or UTC");
        }
        List<Name> days = reader.names("days");
        List<Name> hours = reader.names("hours");
        List<Name> holidays = reader.names("holidays");
        Name zone = reader.name("zone").orElse(null);
        return reader.isPartial()
                ? new CalendarDeclaration(name, null, null, null, List.of())
                : new CalendarDeclaration(
                        name, zone, reader.has("days") ? days : null, reader.has("hours") ? hours : null, holidays);
    }
}
