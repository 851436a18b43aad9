package dev.detent.internal.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled workflow. Two tables are equal if they were compiled from the same workflow, however it was written.
 *
 * @param states the declared states' names, by number
 * @param stateNumbers the number of each state, by its name and by its former names
 * @param events the events' names, by number
 * @param fingerprint a digest of the rows, if they are a pattern's
 * @param start the edge that enters the initial configuration
 * @param rowNumbers the row of each configuration, including those that were merged into another
 */
public record Table(
        String name,
        int version,
        List<String> states,
        Map<String, Integer> stateNumbers,
        List<String> events,
        Variables variables,
        @Nullable String fingerprint,
        Edge start,
        List<Row> rows,
        Map<Configuration, Integer> rowNumbers) {

    public Row row(int number) {
        return rows.get(number);
    }

    public List<String> names(Configuration configuration) {
        return configuration.states().stream().map(states::get).toList();
    }

    /** A row's state, or its several states in braces. */
    public String describe(int row) {
        List<String> names = names(row(row).configuration());
        return names.size() == 1 ? names.get(0) : "{" + String.join(", ", names) + "}";
    }

    public String triggerName(int trigger) {
        return trigger == Edge.ALWAYS ? "(always)" : events.get(trigger);
    }

    /** An edge as it stands between two states in a route, such as {@code --pay [inStock()]-->}. */
    public String arrow(Edge edge) {
        Condition guard = edge.label().guard();
        return "--" + triggerName(edge.trigger()) + (guard == null ? "" : " [" + guard + "]") + "-->";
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

    /** The number of each event, by name. */
    public Map<String, Integer> eventNumbers() {
        Map<String, Integer> numbers = new HashMap<>();
        events.forEach(event -> numbers.put(event, numbers.size()));
        return numbers;
    }
}
