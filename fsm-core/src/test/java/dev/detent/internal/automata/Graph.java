package dev.detent.internal.automata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;

/** An automaton as a plain list of edges, which the oracles read without going through the code under test. */
record Graph(int states, List<Edge> edges) {
    static final int EPSILON = -1;

    /** Both kinds of alphabet: one that can index an array, and one that cannot. */
    private static final int[][] ALPHABETS = {{0}, {0, 1}, {0, 1, 2}, {3, 1_000_000, Integer.MAX_VALUE}};

    record Edge(int from, int symbol, int to) {}

    /** Has epsilon cycles, repeated edges and unreachable states. */
    static Graph randomNfa(Random random) {
        int states = 1 + random.nextInt(9);
        int[] alphabet = ALPHABETS[random.nextInt(ALPHABETS.length)];
        List<Edge> edges = new ArrayList<>();
        for (int count = random.nextInt(4 * states); count > 0; count--) {
            int symbol = random.nextInt(5) == 0 ? EPSILON : alphabet[random.nextInt(alphabet.length)];
            edges.add(new Edge(random.nextInt(states), symbol, random.nextInt(states)));
        }
        return new Graph(states, edges);
    }

    /**
     * Copies of one small DFA, interlinked, with a few edges then dropped or bent. In a uniformly random DFA nearly all
     * states differ at once; here many are equivalent, or differ only after a long word.
     */
    static Graph randomDfa(Random random) {
        int size = 1 + random.nextInt(6);
        int copies = 1 + random.nextInt(5);
        List<Edge> edges = new ArrayList<>();
        for (int symbol : ALPHABETS[random.nextInt(ALPHABETS.length)]) {
            for (int state = 0; state < size; state++) {
                int target = random.nextInt(size);
                boolean present = random.nextInt(8) > 0;
                for (int copy = 0; present && copy < copies; copy++) {
                    edges.add(new Edge(copy * size + state, symbol, random.nextInt(copies) * size + target));
                }
            }
        }
        Collections.shuffle(edges, random);
        for (int faults = random.nextInt(3); faults > 0 && !edges.isEmpty(); faults--) {
            Edge edge = edges.remove(random.nextInt(edges.size()));
            if (random.nextBoolean()) {
                edges.add(new Edge(edge.from(), edge.symbol(), random.nextInt(size * copies)));
            }
        }
        return new Graph(size * copies, edges);
    }

    /** Mostly class 0, so that edges and not classes do most of the separating. */
    int[] randomClasses(Random random) {
        int[] classes = new int[states];
        for (int count = random.nextInt(4); count > 0; count--) {
            classes[random.nextInt(states)] = 1 + random.nextInt(2);
        }
        return classes;
    }

    IntPredicate randomSilence(Random random) {
        List<Integer> silent =
                alphabet().stream().filter(symbol -> random.nextInt(3) == 0).toList();
        return silent::contains;
    }

    List<Integer> alphabet() {
        return edges.stream()
                .map(Edge::symbol)
                .filter(symbol -> symbol != EPSILON)
                .distinct()
                .sorted()
                .toList();
    }

    Nfa toNfa() {
        Nfa.Builder nfa = Nfa.builder();
        nfa.addStates(states);
        for (Edge edge : edges) {
            if (edge.symbol() == EPSILON) {
                nfa.epsilon(edge.from(), edge.to());
            } else {
                nfa.edge(edge.from(), edge.symbol(), edge.to());
            }
        }
        return nfa.build();
    }

    Dfa toDfa() {
        Dfa.Builder dfa = Dfa.builder();
        dfa.addStates(states);
        edges.forEach(edge -> dfa.edge(edge.from(), edge.symbol(), edge.to()));
        return dfa.build();
    }

    Graph reversed() {
        return new Graph(
                states,
                edges.stream()
                        .map(edge -> new Edge(edge.to(), edge.symbol(), edge.from()))
                        .toList());
    }

    /** Where a symbol leads in a deterministic graph. From {@link Dfa#NONE}, nowhere. */
    int next(int state, int symbol) {
        for (Edge edge : edges) {
            if (edge.from() == state && edge.symbol() == symbol) {
                return edge.to();
            }
        }
        return Dfa.NONE;
    }

    int after(int state, int[] word) {
        return Arrays.stream(word).reduce(state, this::next);
    }
}
