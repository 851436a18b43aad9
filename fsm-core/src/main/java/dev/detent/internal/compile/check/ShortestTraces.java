package dev.detent.internal.compile.check;

import dev.detent.internal.automata.ShortestWords;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the shortest run to each declared state and configuration. Nothing is computed until a check asks for it. */
public final class ShortestTraces {
    private final Optional<Table> table;
    private @Nullable Search search;

    /**
     * The result of searching the run graph from its start.
     *
     * @param nearestNodes for each state that a run reaches, the nearest node in which the state is active
     * @param reached for each row, the nodes of that row that some run reaches
     */
    private record Search(
            RunGraph graph,
            ShortestWords words,
            Map<Integer, Integer> nearestNodes,
            Map<Configuration, Integer> configurationNodes,
            Map<Integer, List<Integer>> reached) {
        static Search of(Table table) {
            RunGraph graph = new RunGraph(table);
            ShortestWords words = ShortestWords.from(graph.dfa(), graph.start(), graph::isSilent);
            Map<Integer, Integer> nearest = new HashMap<>();
            Map<Configuration, Integer> byConfiguration = new HashMap<>();
            Map<Integer, List<Integer>> reached = new HashMap<>();
            BinaryOperator<Integer> nearer = BinaryOperator.minBy(Comparator.comparingInt(words::length));
            for (int node = 0; node < graph.dfa().states(); node++) {
                if (graph.isKnown(node) && words.reaches(node)) {
                    for (int state : table.active(graph.rowOf(node))) {
                        nearest.merge(state, node, nearer);
                    }
                    byConfiguration.merge(table.row(graph.rowOf(node)).configuration(), node, nearer);
                    reached.computeIfAbsent(graph.rowOf(node), row -> new ArrayList<>(1))
                            .add(node);
                }
            }
            return new Search(graph, words, nearest, byConfiguration, reached);
        }
    }

    /**
     * Prepares to find traces in a table.
     *
     * @param table the table, or empty if none could be made, in which case there are no traces
     */
    public ShortestTraces(Optional<Table> table) {
        this.table = table;
    }

    Trace to(int state) {
        return to(found -> found.nearestNodes().get(state));
    }

    /**
     * Returns the shortest trace to a configuration. A flat workflow is searched by state, because a row of a
     * nondeterministic workflow can contain several states.
     */
    Trace to(Configuration configuration) {
        return table.filter(rows -> rows.hierarchy().isFlat()).isPresent()
                ? to(configuration.first())
                : to(found -> found.configurationNodes().get(configuration));
    }

    private Trace to(Function<Search, @Nullable Integer> goal) {
        if (table.isEmpty()) {
            return Trace.NONE;
        }
        Search found = search();
        Integer node = goal.apply(found);
        return node == null
                ? Trace.NONE
                : found.graph().trace(found.graph().start(), found.words().wordTo(node));
    }

    /** Returns whether some run reaches the row and tries the trigger there. */
    boolean isTried(int row, int trigger) {
        int representative = table.orElseThrow().schedule().representativeOf(trigger);
        return search().reached().getOrDefault(row, List.of()).stream()
                .anyMatch(node -> search().graph().tries(node, representative));
    }

    private Search search() {
        if (search == null) {
            search = Search.of(table.orElseThrow());
        }
        return search;
    }

    /** Returns the shortest trace to the state, followed by the trigger if the trigger is an event. */
    Trace through(int state, int trigger) {
        return followedBy(to(state), trigger);
    }

    Trace followedBy(Trace prefix, int trigger) {
        if (trigger == Edge.ALWAYS
                || prefix.route().isEmpty()
                || table.orElseThrow().schedule().isInternal(trigger)) {
            return prefix;
        }
        String event = table.orElseThrow().events().get(trigger);
        return new Trace(
                Stream.concat(prefix.steps().stream(), Stream.of(event)).toList(),
                prefix.route() + " --" + event + "--> ?",
                prefix.data(),
                prefix.guards(),
                prefix.context(),
                prefix.replayable());
    }
}
