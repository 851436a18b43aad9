package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the stimuli that a search can apply next to its instances at rest, of which there is one for each table. A side
 * is the index of a table. Payloads are chosen later, by a {@link LazyValuation}.
 */
final class EnabledStimuli {
    private static final int UNKNOWN = -1;
    private static final int MAX_LEAD_TIMES = 9;

    /** The longest wait that a step of a script can have. */
    private static final Duration MAX_WAIT = Duration.ofDays(36_500);

    private final List<SearchedTable> searched;
    private final List<Table> tables;
    private final SearchScope scope;
    private final List<Map<String, Integer>> events = new ArrayList<>();

    /**
     * The times before a deadline, in milliseconds, at which a step is worth trying: at the last moment, and so that a
     * timer which the step starts is due just before or just after that deadline.
     */
    private final List<Long> leadTimes;

    /** The waits after which a comparison with {@code now} may have another answer. */
    private final List<Object> timesToPass;

    EnabledStimuli(List<SearchedTable> searched, LazyValuation.SearchParameters terms) {
        FieldUsage uses = terms.uses();
        timesToPass = !uses.readsNow()
                ? List.of()
                : Stream.concat(uses.timeConstants().stream(), Stream.of(Duration.ofDays(1)))
                        .limit(MAX_LEAD_TIMES)
                        .toList();
        this.searched = searched;
        this.tables = Lists.map(searched, SearchedTable::table);
        scope = terms.scope();
        boolean timingMatters =
                SearchScope.timingMatters(tables) || terms.options().contains(SearchOption.TRIES_LAST_MOMENTS);
        leadTimes = !scope.allows(SearchScope.CHANGING) || !timingMatters
                ? List.of()
                : Stream.concat(
                                Stream.of(1L),
                                tables.stream()
                                        .filter(SearchScope::timersCanRace)
                                        .flatMap(table -> table.schedule().delays())
                                        .flatMap(delay -> Stream.of(delay - 1, delay + 1)))
                        .distinct()
                        .limit(MAX_LEAD_TIMES)
                        .toList();
        for (Table table : tables) {
            Map<String, Integer> numbers = new HashMap<>();
            table.events().forEach(event -> numbers.put(event, numbers.size()));
            events.add(numbers);
        }
    }

    /** Returns the number of an event in one side's table, or a negative number if that table has no such event. */
    int eventNumber(int side, String name) {
        return tables.get(side).eventByPrefix(name, known -> events.get(side).getOrDefault(known, UNKNOWN));
    }

    /**
     * Returns the event's name and, if only some of the tables match events by prefix, also an undeclared name that has
     * the event's name as a prefix.
     */
    private Stream<String> withLongerName(String event) {
        if (tables.stream().allMatch(Table::matchesPrefixes)) {
            return Stream.of(event);
        }
        Stream<String> longer = Stream.iterate(event + ".x", name -> name + "x")
                .filter(name -> events.stream().noneMatch(declared -> declared.containsKey(name)));
        return Stream.of(event, longer.findFirst().orElseThrow());
    }

    Set<Stimulus> from(List<SearchState> sides) {
        Set<Stimulus> stimuli = new LinkedHashSet<>();
        boolean mayAdvance = false;
        for (int side = 0; side < sides.size(); side++) {
            Table table = tables.get(side);
            Row row = table.row(sides.get(side).row());
            // When events match by prefix, an event that one table refuses outright may be taken by the other.
            Stream<String> names = tables.stream().anyMatch(Table::matchesPrefixes)
                    ? table.events().stream().flatMap(this::withLongerName)
                    : Stream.concat(
                                    IntStream.of(row.triggers())
                                            .filter(table::isEvent)
                                            .boxed(),
                                    row.defers().stream().sorted())
                            .map(table::triggerName);
            names.forEach(event -> stimuli.add(Stimulus.of(Stimulus.Kind.EVENT, event, null)));
            SearchWork work = new SearchWork(table, sides.get(side).work());
            work.childEnds().forEach(stimuli::add);
            runningTasks(table, sides.get(side))
                    .map(TaskPlan::name)
                    .forEach(task -> stimuli.addAll(List.of(
                            Stimulus.of(Stimulus.Kind.DONE, task, null),
                            Stimulus.of(Stimulus.Kind.FAILED, task, null))));
            stimuli.addAll(completions(searched.get(side), row));
            mayAdvance |= !row.edgesOn(Edge.ALWAYS).isEmpty()
                    || !sides.get(side).deferredEvents().isEmpty();
        }
        waits(sides).forEach(wait -> stimuli.add(Stimulus.waiting(Duration.ofMillis(wait))));

        if (mayAdvance && scope.allows(SearchScope.CHANGING)) {
            stimuli.add(Stimulus.waiting(Duration.ZERO));
        }
        return stimuli;
    }

    /** Returns the lengths of the waits to try, in milliseconds. None goes beyond the next deadline. */
    private Stream<Long> waits(List<SearchState> sides) {
        List<Long> left = sides.stream()
                .flatMap(side -> side.timers().timesLeft())
                .sorted()
                .toList();
        long limit = Math.min(left.isEmpty() ? Long.MAX_VALUE : left.get(0), MAX_WAIT.toMillis());
        Instant now = Instant.ofEpochMilli(sides.get(0).timers().now());
        Stream<Long> earlier = Stream.concat(
                left.stream().flatMap(time -> leadTimes.stream().map(lead -> time - lead)),
                timesToPass.stream()
                        .map(time -> time instanceof Instant end ? Duration.between(now, end) : (Duration) time)
                        .flatMap(time ->
                                Stream.of(time.toMillis(), time.plusSeconds(1).toMillis())));
        return Stream.concat(
                left.isEmpty() ? Stream.empty() : Stream.of(limit), earlier.filter(wait -> wait > 0 && wait < limit));
    }

    /**
     * Returns a stimulus for each completion that the row takes, if the scope is {@link SearchScope#RAISING}. That
     * scope keeps no queue of raised events, so the search has to offer completions itself.
     */
    private List<Stimulus> completions(SearchedTable side, Row row) {
        return scope != SearchScope.RAISING
                ? List.of()
                : IntStream.of(row.triggers())
                        .filter(trigger -> side.table().schedule().is(InternalTrigger.Kind.COMPLETION, trigger))
                        .mapToObj(trigger -> Stimulus.of(
                                Stimulus.Kind.COMPLETION, side.completions().termOf(trigger), null))
                        .toList();
    }

    /** Returns the distinct declarations of a stimulus's payload, from the tables that know the stimulus. */
    List<List<Field>> payloads(Stimulus stimulus, List<SearchState> sides) {
        return IntStream.range(0, sides.size())
                .boxed()
                .flatMap(side -> payload(stimulus, side, sides.get(side)).stream())
                .distinct()
                .toList();
    }

    private Optional<List<Field>> payload(Stimulus stimulus, int side, SearchState state) {
        Table table = tables.get(side);
        return switch (stimulus.kind()) {
            case EVENT ->
                Optional.of(eventNumber(side, stimulus.name()))
                        .filter(event -> event >= 0)
                        .map(table::payloadOf);
            case END -> new SearchWork(table, state.work()).outputOf(stimulus);
            case DONE, FAILED ->
                runningTasks(table, state)
                        .filter(task -> task.name().equals(stimulus.name()))
                        .findFirst()
                        .map(task -> stimulus.kind() == Stimulus.Kind.DONE ? task.result() : task.failure());
            default -> Optional.empty();
        };
    }

    /** Returns the tasks of the active states, and then the undo and the attempts that it waits for. */
    private static Stream<TaskPlan> runningTasks(Table table, SearchState state) {
        return Stream.concat(
                state.tasks().stream().sorted().map(table.schedule()::taskOf),
                new SearchWork(table, state.work()).running().map(own -> own.planIn(table)));
    }
}
