package dev.detent.internal.automata;

/**
 * A partial deterministic automaton. Immutable.
 *
 * <p>A DFA has no initial or accepting states of its own: each algorithm is given the states to start from, which are
 * called roots, and an int class for each state. Edges are numbered so that the edges of one state are consecutive and
 * sorted by symbol:
 *
 * <pre>{@code
 * for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
 *     visit(dfa.symbol(edge), dfa.target(edge));
 * }
 * }</pre>
 */
public final class Dfa {
    /** The result of {@link #next} when the state has no edge on the symbol. */
    public static final int NONE = -1;

    private final EdgeTable table;

    /** Wraps a table in which the symbols of each row must be strictly ascending. */
    Dfa(EdgeTable table) {
        this.table = table;
    }

    public static Builder builder() {
        return new Builder();
    }

    public int states() {
        return table.states();
    }

    public int edges() {
        return table.size();
    }

    public int firstEdge(int state) {
        return table.first(state);
    }

    /** Returns the number that follows the state's last edge. */
    public int endEdge(int state) {
        return table.end(state);
    }

    public int symbol(int edge) {
        return table.symbol(edge);
    }

    public int target(int edge) {
        return table.target(edge);
    }

    /** Returns the state that the symbol leads to, or {@link #NONE} if there is no such edge. Takes O(log degree). */
    public int next(int state, int symbol) {
        int edge = table.seek(state, symbol);
        return edge < endEdge(state) && symbol(edge) == symbol ? target(edge) : NONE;
    }

    EdgeTable table() {
        return table;
    }

    void requireClassForEachState(int[] classOf) {
        if (classOf.length != states()) {
            throw new IllegalArgumentException(classOf.length + " classes given for " + states() + " states");
        }
    }

    /** Builds a DFA from states and edges that may be added in any order. */
    public static final class Builder {
        private final EdgeList edges = new EdgeList();
        private int states;

        private Builder() {}

        /** Adds a state and returns its number. States are numbered from 0. */
        public int addState() {
            return states++;
        }

        public void addStates(int count) {
            if (count < 0) {
                throw new IllegalArgumentException("cannot add " + count + " states");
            }
            states = Math.addExact(states, count);
        }

        /** Adds an edge on a symbol, which may be any int from 0 up. */
        public void edge(int from, int symbol, int to) {
            edges.add(from, symbol, to);
        }

        /**
         * Builds the automaton in O(states + edges log degree).
         *
         * @throws IllegalArgumentException if a state has two edges on one symbol, or an edge names a state that was
         *     never added
         */
        public Dfa build() {
            EdgeTable table = edges.toTable(states);
            for (int state = 0; state < states; state++) {
                for (int edge = table.first(state) + 1; edge < table.end(state); edge++) {
                    if (table.symbol(edge) == table.symbol(edge - 1)) {
                        throw new IllegalArgumentException(
                                "state " + state + " has two edges on symbol " + table.symbol(edge));
                    }
                }
            }
            return new Dfa(table);
        }
    }
}
