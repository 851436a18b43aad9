package dev.detent.internal.compile;

import dev.detent.internal.automata.ShortestWords;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shortest run to each declared state and configuration. Nothing is worked out until a finding asks. */
final class Traces {
    private final Optional<Table> table;
    private @Nullable Search search;

    /** @param nearestNodes for each state that a run reaches, the node where it is first active */
    private record Search(
            RunGraph graph,
            ShortestWords words,
            Map<Integer, Integer> nearestNodes,
            Map<Configuration, Integer> configurationNodes) {
        static Search of(Table table) {
            RunGraph graph = new RunGraph(table);
            ShortestWords words = ShortestWords.from(graph.dfa(), graph.start(), graph::isSilent);
            Map<Integer, Integer> nearest = new HashMap<>();
            Map<Configuration, Integer> byConfiguration = new HashMap<>();
            BinaryOperator<Integer> nearer = BinaryOperator.minBy(Comparator.comparingInt(words::length));
            for (int node = 0; node < graph.dfa().states(); node++) {
                if (graph.isKnown(node) && words.reaches(node)) {
                    for (int state : table.tree()
                            .active(table.row(graph.rowOf(node)).configuration().states())) {
                        nearest.merge(state, node, nearer);
                    }
                    byConfiguration.merge(table.row(graph.rowOf(node)).configuration(), node, nearer);
                }
            }
            return new Search(graph, words, nearest, byConfiguration);
        }
    }

    /** @param table empty if none could be made; then there are no traces */
    Traces(Optional<Table> table) {
        this.table = table;
    }

    Trace to(int state) {
        return to(found -> found.nearestNodes().get(state));
    }

    /** In a flat workflow, a state's configuration may be only part of a row. */
    Trace to(Configuration configuration) {
        return table.filter(rows -> rows.tree().isFlat()).isPresent()
                ? to(configuration.first())
                : to(found -> found.configurationNodes().get(configuration));
    }

    private Trace to(Function<Search, @Nullable Integer> goal) {
        if (table.isEmpty()) {
            return Trace.NONE;
        }
        if (search == null) {
            search = Search.of(table.get());
        }
        Integer node = goal.apply(search);
        return node == null
                ? Trace.NONE
                : search.graph().trace(search.graph().start(), search.words().wordTo(node));
    }

    /** The shortest run to the state, followed by the trigger if that is an event. */
    Trace through(int state, int trigger) {
        return followedBy(to(state), trigger);
    }

    Trace followedBy(Trace there, int trigger) {
        if (trigger == Edge.ALWAYS
                || there.route().isEmpty()
                || table.orElseThrow().schedule().isSignal(trigger)) {
            return there;
        }
        String event = table.orElseThrow().events().get(trigger);
        return new Trace(
                Stream.concat(there.steps().stream(), Stream.of(event)).toList(),
                there.route() + " --" + event + "--> ?",
                there.falseGuards(),
                there.replayable());
    }
}
