package dev.detent.bench.engine;

import dev.detent.bench.engine.Blueprint.Edge;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;

/**
 * An input and its answer, which is known by construction and so owes nothing to any subject.
 *
 * <p>Every answer is complete, with no dead or unreachable state, because libraries differ in what they trim.
 */
record Problem(Blueprint input, Blueprint answer) {
    private static final int A = 0;
    private static final int B = 1;

    /** {@code (a|b)* a (a|b){n-1}}. Its DFA is a shift register that remembers which of the last n symbols were a. */
    static Problem nthSymbolFromTheEnd(int n) {
        List<Edge> edges = new ArrayList<>(List.of(new Edge(0, A, 0), new Edge(0, B, 0), new Edge(0, A, 1)));
        for (int state = 1; state < n; state++) {
            edges.add(new Edge(state, A, state + 1));
            edges.add(new Edge(state, B, state + 1));
        }
        int size = 1 << n;
        return new Problem(
                new Blueprint(n + 1, 2, edges, state -> state == n),
                Blueprint.complete(
                        size,
                        2,
                        (bits, symbol) -> (2 * bits + (symbol == A ? 1 : 0)) % size,
                        bits -> bits >= size / 2));
    }

    /** Two copies of a random DFA, each edge going to either copy. Symbol 0 runs round all the states in a ring. */
    static Problem twoCopies(int states, int symbols) {
        Random random = new Random(1);
        int half = states / 2;
        int[] targets = random.ints((long) half * symbols, 0, half).toArray();
        int[] coins = random.ints(half, 0, 2).toArray();
        IntPredicate accepting = state -> coins[state % half] == 1;
        return new Problem(
                Blueprint.complete(
                        states,
                        symbols,
                        (state, symbol) -> symbol == 0
                                ? (state + 1) % states
                                : targets[state % half * symbols + symbol] + half * random.nextInt(2),
                        accepting),
                Blueprint.complete(
                        half,
                        symbols,
                        (state, symbol) -> symbol == 0 ? (state + 1) % half : targets[state * symbols + symbol],
                        accepting));
    }

    /** States in a row, of which the last accepts. It is minimal, and Moore's algorithm takes a round a state. */
    static Problem chain(int states) {
        int last = states - 1;
        Blueprint chain =
                Blueprint.complete(states, 1, (state, symbol) -> Math.min(state + 1, last), state -> state == last);
        return new Problem(chain, chain);
    }
}
