package dev.detent.internal.compile;

import dev.detent.internal.automata.ShortestWords;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shortest run to each declared state. Nothing is worked out until a finding asks. */
final class Traces {
    private final Optional<Table> table;
    private @Nullable Search search;

    /** @param nearestNodes for each state that a run reaches, the node where it is first active */
    private record Search(RunGraph graph, ShortestWords words, Map<Integer, Integer> nearestNodes) {
        static Search of(Table table) {
            RunGraph graph = new RunGraph(table);
            ShortestWords words = ShortestWords.from(graph.dfa(), graph.start(), graph::isSilent);
            Map<Integer, Integer> nearest = new HashMap<>();
            for (int node = 0; node < graph.dfa().states(); node++) {
                if (graph.isKnown(node) && words.reaches(node)) {
                    for (int state :
                            table.row(graph.rowOf(node)).configuration().states()) {
                        nearest.merge(
                                state, node, (old, found) -> words.length(found) < words.length(old) ? found : old);
                    }
                }
            }
            return new Search(graph, words, nearest);
        }
    }

    /** @param table empty if none could be made; then there are no traces */
    Traces(Optional<Table> table) {
        this.table = table;
    }

    Trace to(int state) {
        if (table.isEmpty()) {
            return Trace.NONE;
        }
        if (search == null) {
            search = Search.of(table.get());
        }
        Integer node = search.nearestNodes().get(state);
        return node == null
                ? Trace.NONE
                : search.graph().trace(search.graph().start(), search.words().wordTo(node));
    }

    /** The shortest run to the state, followed by the trigger if that is an event. */
    Trace through(int state, int trigger) {
        Trace there = to(state);
        if (trigger == Edge.ALWAYS || there.route().isEmpty()) {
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
