package dev.detent.internal.automata;

/**
 * A nondeterministic automaton with epsilon edges. Immutable.
 *
 * <p>An NFA has no initial or accepting states of its own: each algorithm is given the states to start from, which are
 * called roots.
 */
public final class Nfa {
    private final EdgeTable symbolEdges;
    private final EdgeTable epsilons;

    private Nfa(EdgeTable symbolEdges, EdgeTable epsilons) {
        this.symbolEdges = symbolEdges;
        this.epsilons = epsilons;
    }

    public static Builder builder() {
        return new Builder();
    }

    public int states() {
        return symbolEdges.states();
    }

    /** Returns the edges that read a symbol, with each row sorted by symbol. */
    EdgeTable symbolEdges() {
        return symbolEdges;
    }

    /** Returns the edges that read no symbol. The symbols stored in this table have no meaning. */
    EdgeTable epsilons() {
        return epsilons;
    }

    /** Builds an NFA from states and edges that may be added in any order. An edge added twice counts once. */
    public static final class Builder {
        private final EdgeList symbolEdges = new EdgeList();
        private final EdgeList epsilons = new EdgeList();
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
            symbolEdges.add(from, symbol, to);
        }

        public void epsilon(int from, int to) {
            epsilons.add(from, 0, to);
        }

        /**
         * Builds the automaton in O(states + edges log degree).
         *
         * @throws IllegalArgumentException if an edge names a state that was never added
         */
        public Nfa build() {
            return new Nfa(symbolEdges.toDistinctTable(states), epsilons.toDistinctTable(states));
        }
    }
}
