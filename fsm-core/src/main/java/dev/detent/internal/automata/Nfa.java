package dev.detent.internal.automata;

/**
 * A nondeterministic automaton with epsilon edges. Immutable.
 *
 * <p>It has no initial or accepting states: each algorithm takes the roots it starts from.
 */
public final class Nfa {
    private final EdgeTable moves;
    private final EdgeTable epsilons;

    private Nfa(EdgeTable moves, EdgeTable epsilons) {
        this.moves = moves;
        this.epsilons = epsilons;
    }

    public static Builder builder() {
        return new Builder();
    }

    public int states() {
        return moves.states();
    }

    /** The edges that read a symbol, each row sorted by it. */
    EdgeTable moves() {
        return moves;
    }

    /** The edges that read nothing. Their symbols have no meaning. */
    EdgeTable epsilons() {
        return epsilons;
    }

    /** Takes states and edges in any order. An edge given twice counts once. */
    public static final class Builder {
        private final EdgeList moves = new EdgeList();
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
            moves.add(from, symbol, to);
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
            return new Nfa(moves.toDistinctTable(states), epsilons.toDistinctTable(states));
        }
    }
}
