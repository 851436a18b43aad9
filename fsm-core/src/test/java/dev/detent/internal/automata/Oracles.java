package dev.detent.internal.automata;

import dev.detent.internal.automata.Graph.Edge;
import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The definitions, applied until nothing changes. Slow, and too plain to share a mistake with the engine. */
final class Oracles {
    static final int INFINITE = 1_000_000;

    private Oracles() {}

    static SortedSet<Integer> reachable(Graph graph, Collection<Integer> from, IntPredicate over) {
        SortedSet<Integer> reached = new TreeSet<>(from);
        for (int round = 0; round < graph.states(); round++) {
            for (Edge edge : graph.edges()) {
                if (over.test(edge.symbol()) && reached.contains(edge.from())) {
                    reached.add(edge.to());
                }
            }
        }
        return reached;
    }

    static SortedSet<Integer> closure(Graph graph, Collection<Integer> states) {
        return reachable(graph, states, symbol -> symbol == Graph.EPSILON);
    }

    static SortedSet<Integer> step(Graph graph, Set<Integer> states, int symbol) {
        return closure(
                graph,
                graph.edges().stream()
                        .filter(edge -> edge.symbol() == symbol && states.contains(edge.from()))
                        .map(Edge::to)
                        .toList());
    }

    /** The length of a shortest word from the root to each state. */
    static int[] distances(Graph graph, int root, IntPredicate silent) {
        int[] distance = new int[graph.states()];
        Arrays.fill(distance, INFINITE);
        distance[root] = 0;
        for (int round = 0; round < graph.states(); round++) {
            for (Edge edge : graph.edges()) {
                int through = distance[edge.from()] + length(silent, edge.symbol());
                distance[edge.to()] = Math.min(distance[edge.to()], through);
            }
        }
        return distance;
    }

    /** The length of a shortest separating word for each pair of states, by filling in the table. */
    static int[][] separations(Graph graph, int[] classOf, IntPredicate silent) {
        int states = graph.states();
        int[][] table = new int[states][states];
        for (int state = 0; state < states; state++) {
            int own = classOf[state];
            Arrays.setAll(table[state], other -> classOf[other] == own ? INFINITE : 0);
        }
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int symbol : graph.alphabet()) {
                int[] next = IntStream.range(0, states)
                        .map(state -> graph.next(state, symbol))
                        .toArray();
                for (int left = 0; left < states; left++) {
                    for (int right = 0; right < states; right++) {
                        int through = length(silent, symbol) + separation(table, next[left], next[right]);
                        changed |= through < table[left][right];
                        table[left][right] = Math.min(table[left][right], through);
                    }
                }
            }
        }
        return table;
    }

    private static int separation(int[][] table, int left, int right) {
        if (left == Dfa.NONE || right == Dfa.NONE) {
            return left == right ? INFINITE : 0;
        }
        return table[left][right];
    }

    static int length(IntPredicate silent, int... word) {
        return (int) Arrays.stream(word).filter(silent.negate()).count();
    }

    static int[] toArray(Collection<Integer> states) {
        return states.stream().mapToInt(Integer::intValue).toArray();
    }
}
