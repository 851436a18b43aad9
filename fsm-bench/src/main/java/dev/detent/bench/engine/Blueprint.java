package dev.detent.bench.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;

/** An automaton in no library's form. State 0 is the start, and edges are in order of their source. */
record Blueprint(int states, int symbols, List<Edge> edges, IntPredicate accepting) {
    record Edge(int from, int symbol, int to) {}

    /** A DFA with an edge for every state and symbol. */
    static Blueprint complete(int states, int symbols, IntBinaryOperator next, IntPredicate accepting) {
        List<Edge> edges = new ArrayList<>();
        for (int state = 0; state < states; state++) {
            for (int symbol = 0; symbol < symbols; symbol++) {
                edges.add(new Edge(state, symbol, next.applyAsInt(state, symbol)));
            }
        }
        return new Blueprint(states, symbols, edges, accepting);
    }
}
