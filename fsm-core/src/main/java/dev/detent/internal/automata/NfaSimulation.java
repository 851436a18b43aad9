package dev.detent.internal.automata;

/**
 * Runs an NFA by following all its branches at once (Thompson, 1968), with no DFA built.
 *
 * <p>Reading a symbol allocates nothing, and its cost depends only on the active states and their edges. Not
 * thread-safe.
 */
public final class NfaSimulation {
    private final Nfa nfa;
    private StateSet active;
    private StateSet spare;

    /** Starts in the epsilon closure of the root. */
    public NfaSimulation(Nfa nfa, int root) {
        this.nfa = nfa;
        active = new StateSet(nfa.states());
        spare = new StateSet(nfa.states());
        active.add(root);
        EpsilonClosure.close(nfa, active);
    }

    /**
     * Reads a symbol. A branch ends if it has no edge on the symbol. Once all branches have ended, no state is ever
     * active again.
     */
    public void step(int symbol) {
        EdgeTable edges = nfa.symbolEdges();
        StateSet next = spare;
        next.clear();
        for (int index = 0; index < active.size(); index++) {
            int state = active.get(index);
            for (int edge = edges.seek(state, symbol);
                    edge < edges.end(state) && edges.symbol(edge) == symbol;
                    edge++) {
                next.add(edges.target(edge));
            }
        }
        EpsilonClosure.close(nfa, next);
        spare = active;
        active = next;
    }

    /** Returns whether the state is active, in O(1). */
    public boolean isActive(int state) {
        return active.contains(state);
    }

    /** Returns a new array of the active states, in ascending order. */
    public int[] active() {
        return active.toSortedArray();
    }
}
