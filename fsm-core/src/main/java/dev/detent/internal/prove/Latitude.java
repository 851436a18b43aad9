package dev.detent.internal.prove;

import dev.detent.internal.table.Signal;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How freely a search for real runs chooses values. Each allows all that the one before does, and is tried only after
 * it.
 */
enum Latitude {
    /**
     * A field that is set starts at its default, if it has one. Java guards and the context stay as they are at first.
     */
    ORDINARY,
    /** Any starting data. */
    ANY_DATA,
    /**
     * Java guards and the context may change between steps, and a step may come at the last moment before a deadline.
     */
    CHANGING;

    /** Those that allow more, for these tables, than the one before. */
    static List<Latitude> worthTrying(List<Table> tables, Uses uses) {
        boolean setsDefaults = tables.stream()
                .flatMap(table -> table.variables().data().stream())
                .anyMatch(field -> field.defaultValue() != null && uses.isAssigned(field.name()));
        return Stream.of(values())
                .filter(latitude -> switch (latitude) {
                    case ORDINARY -> true;
                    case ANY_DATA -> setsDefaults;
                    case CHANGING -> uses.dependsOnTheWorld() || tables.stream().anyMatch(Latitude::timersCanRace);
                })
                .toList();
    }

    /** Whether it can matter when, between two deadlines, an event comes. */
    static boolean timersCanRace(Table table) {
        return table.rows().stream()
                .anyMatch(row -> IntStream.of(row.triggers())
                                .filter(trigger -> table.schedule().is(Signal.Kind.TIMER, trigger))
                                .map(timer -> table.schedule().signal(timer).state())
                                .distinct()
                                .count()
                        > 1);
    }
}
