package dev.detent.internal.prove;

import dev.detent.internal.expr.Field;
import dev.detent.internal.step.Cue;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Signal;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can happen next to instances of some tables that rest side by side. Payloads are left to be chosen. */
final class Cues {
    private static final int UNKNOWN = -1;
    private static final int MOST_LEADS = 9;

    private final List<SearchedTable> searched;
    private final List<Table> tables;
    private final Latitude latitude;
    private final List<Map<String, Integer>> events = new ArrayList<>();

    /**
     * How long before a deadline a step is worth trying: at the last moment, and so that a timer it arms just loses or
     * wins.
     */
    private final List<Long> leads;

    Cues(List<SearchedTable> searched, Latitude latitude) {
        this.searched = searched;
        this.tables = Lists.map(searched, SearchedTable::table);
        this.latitude = latitude;
        leads = !latitude.allows(Latitude.CHANGING) || !Latitude.timingMatters(tables)
                ? List.of()
                : Stream.concat(
                                Stream.of(1L),
                                tables.stream()
                                        .filter(Latitude::timersCanRace)
                                        .flatMap(table -> table.schedule().delays())
                                        .flatMap(delay -> Stream.of(delay - 1, delay + 1)))
                        .distinct()
                        .limit(MOST_LEADS)
                        .toList();
        for (Table table : tables) {
            Map<String, Integer> numbers = new HashMap<>();
            table.events().forEach(event -> numbers.put(event, numbers.size()));
            events.add(numbers);
        }
    }

    /** Negative if that side has no such event. */
    int eventNumber(int side, String name) {
        return tables.get(side).eventLike(name, known -> events.get(side).getOrDefault(known, UNKNOWN));
    }

    /** Returns an event, and an undeclared one that begins with it if only some of the tables match prefixes. */
    private Stream<String> withLongerName(String event) {
        if (tables.stream().allMatch(Table::matchesPrefixes)) {
            return Stream.of(event);
        }
        Stream<String> longer = Stream.iterate(event + ".x", name -> name + "x")
                .filter(name -> events.stream().noneMatch(declared -> declared.containsKey(name)));
        return Stream.of(event, longer.findFirst().orElseThrow());
    }

    Set<Cue> from(List<Situation> sides) {
        Set<Cue> cues = new LinkedHashSet<>();
        boolean mayAdvance = false;
        for (int side = 0; side < sides.size(); side++) {
            Table table = tables.get(side);
            Row row = table.row(sides.get(side).row());
            // By prefix, an event that one side refuses outright may be taken by the other.
            Stream<String> names = tables.stream().anyMatch(Table::matchesPrefixes)
                    ? table.events().stream().flatMap(this::withLongerName)
                    : Stream.concat(
                                    IntStream.of(row.triggers())
                                            .filter(table::isEvent)
                                            .boxed(),
                                    row.defers().stream().sorted())
                            .map(table::triggerName);
            names.forEach(event -> cues.add(Cue.of(Cue.Kind.EVENT, event, null)));
            sides.get(side).tasks().stream()
                    .sorted()
                    .map(state -> table.schedule().taskOf(state).name())
                    .forEach(task -> cues.addAll(
                            List.of(Cue.of(Cue.Kind.DONE, task, null), Cue.of(Cue.Kind.FAILED, task, null))));
            cues.addAll(completions(searched.get(side), row));
            mayAdvance |= !row.edgesOn(Edge.ALWAYS).isEmpty()
                    || !sides.get(side).held().isEmpty();
        }
        sides.stream()
                .flatMap(side -> side.timers().values().stream())
                .min(Long::compare)
                .ifPresent(next -> {
                    cues.add(Cue.waiting(Duration.ofMillis(next)));
                    sides.stream()
                            .flatMap(side -> side.timers().values().stream())
                            .sorted()
                            .flatMap(left -> leads.stream().map(lead -> left - lead))
                            .filter(wait -> wait > 0 && wait < next)
                            .forEach(wait -> cues.add(Cue.waiting(Duration.ofMillis(wait))));
                });
        if (mayAdvance && latitude.allows(Latitude.CHANGING)) {
            cues.add(Cue.waiting(Duration.ZERO));
        }
        return cues;
    }

    /** A search that keeps no queue offers each completion that the row takes. */
    private List<Cue> completions(SearchedTable side, Row row) {
        return latitude != Latitude.RAISING
                ? List.of()
                : IntStream.of(row.triggers())
                        .filter(trigger -> side.table().schedule().is(Signal.Kind.COMPLETION, trigger))
                        .mapToObj(trigger ->
                                Cue.of(Cue.Kind.COMPLETION, side.completions().termOf(trigger), null))
                        .toList();
    }

    /** The different ways in which the sides that know a cue declare its payload. */
    List<List<Field>> payloads(Cue cue, List<Situation> sides) {
        return IntStream.range(0, sides.size())
                .boxed()
                .flatMap(side -> {
                    Table table = tables.get(side);
                    Optional<List<Field>> fields = cue.kind() == Cue.Kind.EVENT
                            ? Optional.of(eventNumber(side, cue.name()))
                                    .filter(event -> event >= 0)
                                    .map(table::payloadOf)
                            : Walk.runningTask(table, sides.get(side).tasks(), cue.name())
                                    .filter(state -> cue.kind() == Cue.Kind.DONE || cue.kind() == Cue.Kind.FAILED)
                                    .map(state -> cue.kind() == Cue.Kind.DONE
                                            ? table.schedule().taskOf(state).result()
                                            : List.of(TaskPlan.ERROR));
                    return fields.stream();
                })
                .distinct()
                .toList();
    }
}
