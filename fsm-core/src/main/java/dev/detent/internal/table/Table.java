package dev.detent.internal.table;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.expr.Field;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled workflow. Two tables are equal if they were compiled from the same workflow, however it was written.
 *
 * @param states the declared states' names, by number
 * @param stateNumbers the number of each state, by its name and by its former names
 * @param events the events' names, by number
 * @param matchesPrefixes whether an unknown event stands for its longest known prefix, as in SCXML
 * @param fingerprint a digest of the rows, if they are a pattern's
 * @param start the edge that enters the initial configuration
 * @param rowNumbers the row of each configuration, including those that were merged into another
 * @param survivors for each declared state that was merged, the one that stands for it
 * @param unmerged the table as it was before the workflow had it minimized; null if that merged nothing
 */
public record Table(
        String name,
        int version,
        List<String> states,
        Map<String, Integer> stateNumbers,
        StateHierarchy hierarchy,
        List<String> events,
        boolean matchesPrefixes,
        WorkflowFields fields,
        Schedule schedule,
        @Nullable String fingerprint,
        Edge start,
        List<Row> rows,
        Map<Configuration, Integer> rowNumbers,
        Map<Integer, Integer> survivors,
        @Nullable Table unmerged) {

    public Row row(int number) {
        return rows.get(number);
    }

    public List<String> names(Configuration configuration) {
        return Lists.map(configuration.states(), states::get);
    }

    /** What a row's history states remember, by name. */
    public Map<String, List<String>> history(int row) {
        Map<String, List<String>> history = new LinkedHashMap<>();
        row(row).configuration()
                .history()
                .forEach(memory -> history.put(
                        states.get(memory.historyState()),
                        memory.states().stream().map(states::get).toList()));
        return history;
    }

    /** Returns every edge, the start first. */
    public Stream<Edge> edges() {
        return Stream.concat(Stream.of(start), rows.stream().flatMap(row -> row.edges().stream()));
    }

    /** Whether any edge has an operation of this kind. */
    public boolean has(Operation.Kind kind) {
        return edges().anyMatch(edge -> edge.label().operations(kind).findAny().isPresent());
    }

    /** A row's state, or its several states in braces. */
    public String describe(int row) {
        List<String> names = names(row(row).configuration());
        return names.size() == 1 ? names.get(0) : "{" + String.join(", ", names) + "}";
    }

    /** The one state that stands for a row: the innermost that contains its leaves, or the first of a subset. */
    public int stateOf(int row) {
        List<Integer> leaves = row(row).configuration().states();
        return hierarchy.isFlat() ? leaves.get(0) : hierarchy.container(leaves.get(0), leaves.get(leaves.size() - 1));
    }

    /** A row as meters name it: by a declared state, so that regions and history do not multiply the series. */
    public String tagOf(int row) {
        return hierarchy.isFlat() ? describe(row) : states.get(stateOf(row));
    }

    public int representativeOf(int state) {
        return survivors.getOrDefault(state, state);
    }

    /** Whether a step can end in the row: neither {@code always} nor a completion is sure to lead on. */
    public boolean isAtRest(int number) {
        Row row = row(number);
        return row.canRest()
                && IntStream.of(row.triggers())
                        .noneMatch(trigger -> schedule.is(InternalTrigger.Kind.COMPLETION, trigger)
                                && row.alwaysTakes(trigger)
                                && row.edgesOn(trigger).stream()
                                        .allMatch(edge ->
                                                edge.transitions().first().hasTarget()));
    }

    /** The rows to which some path leads from the start. */
    public BitSet reachable() {
        Nfa.Builder graph = Nfa.builder();
        graph.addStates(rows.size());
        IntStream.range(0, rows.size())
                .forEach(row -> row(row).enabledEdges().forEach(edge -> graph.epsilon(row, edge.target())));
        BitSet first = new BitSet();
        first.set(start.target());
        return Reachability.forward(graph.build(), first);
    }

    public boolean isEvent(int trigger) {
        return trigger >= 0 && !schedule.isInternal(trigger);
    }

    /**
     * The number of the event that a name stands for: its own or, where prefixes match, that of its longest known
     * prefix.
     *
     * @param known gives a declared event's number, and a negative one for any other name
     */
    public int eventByPrefix(String name, ToIntFunction<String> known) {
        int event = known.applyAsInt(name);
        for (int dot = name.lastIndexOf('.');
                matchesPrefixes && event < 0 && dot > 0;
                dot = name.lastIndexOf('.', dot - 1)) {
            event = known.applyAsInt(name.substring(0, dot));
        }
        return matchesPrefixes && event < 0 ? known.applyAsInt(Definition.ANY_EVENT) : event;
    }

    /** The states that an edge leaves, ascending. */
    public List<Integer> exitedStates(int row, Edge edge) {
        return row == Macrostep.BEFORE_START ? List.of() : crossed(row, edge.target(), edge);
    }

    /** The states that an edge enters, ascending. */
    public List<Integer> enteredStates(int row, Edge edge) {
        return row == Macrostep.BEFORE_START ? active(edge.target()) : crossed(edge.target(), row, edge);
    }

    /**
     * An edge of a nondeterministic workflow names only one of its branches; another may move though that one stays.
     */
    private List<Integer> crossed(int row, int otherRow, Edge edge) {
        return active(row).stream()
                .filter(state -> edge.transitions().taken().stream()
                                .anyMatch(enabled -> enabled.hasTarget() && hierarchy.contains(enabled.domain(), state))
                        || !hierarchy.isActive(
                                state, row(otherRow).configuration().states()))
                .toList();
    }

    /** The row's leaves and all that contains them, ascending. */
    public List<Integer> active(int row) {
        return hierarchy.active(row(row).configuration().states());
    }

    public String triggerName(int trigger) {
        if (schedule.isInternal(trigger)) {
            return schedule.internalTrigger(trigger).name();
        }
        return trigger == Edge.ALWAYS ? "(always)" : events.get(trigger);
    }

    /** The fields that come with a trigger. */
    public List<Field> payloadOf(int trigger) {
        if (schedule.isInternal(trigger)) {
            return requireNonNullElse(schedule.payloadOf(trigger), List.of());
        }
        return trigger == Edge.ALWAYS ? List.of() : fields.payloadOf(events.get(trigger));
    }

    /** An edge as it stands between two states in a route, such as {@code --pay [inStock()]-->}. */
    public String arrow(Edge edge) {
        Label label = edge.label();
        return "--" + triggerName(edge.trigger()) + (label.isGuarded() ? " [" + label.condition() + "]" : "") + "-->";
    }

    /** The edges as a route from a row, such as {@code Created --pay--> Paid}; the middle of a long one is left out. */
    public String route(int from, List<Edge> edges) {
        int shownAtEachEnd = 10;
        StringBuilder route = new StringBuilder(describe(from));
        for (int i = 0; i < edges.size(); i++) {
            Edge edge = edges.get(i);
            if (i < shownAtEachEnd || i >= edges.size() - shownAtEachEnd) {
                route.append(' ').append(arrow(edge)).append(' ').append(describe(edge.target()));
            } else if (i == edges.size() - shownAtEachEnd - 1) {
                route.append(" ... ").append(describe(edge.target()));
            }
        }
        return route.toString();
    }
}
