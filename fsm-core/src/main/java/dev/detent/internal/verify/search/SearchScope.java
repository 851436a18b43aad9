package dev.detent.internal.verify.search;

import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How freely a search for real runs chooses values. Each allows all that the one before does, and is tried only after
 * it.
 */
public enum SearchScope {
    /**
     * A field that is set starts at its default, if it has one. Java guards and the context stay as they are at first.
     */
    ORDINARY,
    /** Any starting data. */
    ANY_DATA,
    /**
     * Java guards and the context may change between steps, and a step may come between two deadlines.
     */
    CHANGING,
    /**
     * Java may answer differently each time that it is asked. No script can say that, so this serves only for proofs.
     */
    VOLATILE,
    /**
     * Actions may also raise any events. The search takes each event as a cue of its own, with no queue, which allows
     * every order that raising and deferring can give. This too serves only for proofs.
     */
    RAISING;

    boolean allows(SearchScope other) {
        return compareTo(other) >= 0;
    }

    /**
     * Returns the latitude that covers all that the tables' Java can do; empty if they have none that affects a run.
     */
    public static Optional<SearchScope> forProof(List<Table> tables, FieldUsage uses) {
        if (tables.stream().anyMatch(table -> table.has(Operation.Kind.DO))) {
            return Optional.of(RAISING);
        }
        return uses.dependsOnTheWorld() ? Optional.of(VOLATILE) : Optional.empty();
    }

    /** Those whose runs can be replayed, and that allow more, for these tables, than the one before. */
    public static List<SearchScope> worthTrying(List<Table> tables, FieldUsage uses) {
        boolean setsDefaults = tables.stream()
                .flatMap(table -> table.fields().data().stream())
                .anyMatch(field -> field.defaultValue() != null && uses.isAssigned(field.name()));
        return Stream.of(values())
                .filter(scope -> switch (scope) {
                    case ORDINARY -> true;
                    case ANY_DATA -> setsDefaults;
                    case CHANGING -> uses.dependsOnTheWorld() || timingMatters(tables);
                    case VOLATILE, RAISING -> false;
                })
                .toList();
    }

    /**
     * Whether it can matter when, between two deadlines, an event comes. Of two workflows, one may arm a timer anew.
     */
    static boolean timingMatters(List<Table> tables) {
        return tables.stream()
                .anyMatch(table ->
                        tables.size() > 1 ? table.schedule().delays().findAny().isPresent() : timersCanRace(table));
    }

    static boolean timersCanRace(Table table) {
        return IntStream.range(0, table.rows().size())
                .anyMatch(row -> table.active(row).stream()
                                .filter(state ->
                                        !table.schedule().of(state).timers().isEmpty())
                                .count()
                        > 1);
    }
}
