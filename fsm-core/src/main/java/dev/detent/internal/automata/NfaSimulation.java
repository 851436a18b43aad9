package dev.detent.internal.automata;

/**
 * Runs an NFA by following all its branches at once (Thompson, 1968), with no DFA built.
 *
 * <p>A step allocates nothing, and costs only what the active states and their edges do. Not thread-safe.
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

    /** Reads a symbol. Branches with no edge on it end, and once all have ended no state is ever active again. */
    public void step(int symbol) {
        EdgeTable moves = nfa.moves();
        StateSet next = spare;
        next.clear();
        for (int index = 0; index < active.size(); index++) {
            int state = active.get(index);
            for (int edge = moves.seek(state, symbol);
                    edge < moves.end(state) && moves.symbol(edge) == symbol;
                    edge++) {
                next.add(moves.target(edge));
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

    /** The active states, sorted, in a fresh array. */
    public int[] active() {
        return active.toSortedArray();
    }
}
