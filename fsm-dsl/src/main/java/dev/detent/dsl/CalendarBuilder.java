package dev.detent.dsl;

import dev.detent.internal.definition.CalendarDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.MessageText;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Declares the working time of a calendar. By default, every day and every hour is working time.
 *
 * <pre>{@code
 * .calendar("office", ZoneId.of("Europe/London"), office -> office.hours("09:00-17:00"))
 * }</pre>
 */
public final class CalendarBuilder {
    private final Name name;
    private final Name zone;
    private final List<Name> holidays = new ArrayList<>();
    private @Nullable List<Name> days;
    private @Nullable List<Name> hours;

    CalendarBuilder(String name, ZoneId zone) {
        this.name = CallSite.name(name);
        this.zone = CallSite.name(zone.getId());
    }

    /** Lists the days of the week on which there is work. */
    public CalendarBuilder days(DayOfWeek... working) {
        days = CallSite.names(Stream.of(working)
                .map(day -> MessageText.kebabCase(day).substring(0, 3))
                .toArray(String[]::new));
        return this;
    }

    /** Lists the hours of each working day, such as {@code "09:00-12:30", "13:30-17:00"}. */
    public CalendarBuilder hours(String... ranges) {
        hours = CallSite.names(ranges);
        return this;
    }

    /** Adds dates on which there is no work. {@link WorkflowDraft#holidays} takes holidays that Java works out. */
    public CalendarBuilder holidays(LocalDate... dates) {
        holidays.addAll(CallSite.names(Stream.of(dates).map(LocalDate::toString).toArray(String[]::new)));
        return this;
    }

    CalendarDeclaration build() {
        return new CalendarDeclaration(name, zone, days, hours, List.copyOf(holidays));
    }
}
