package dev.detent.internal.automata;

/** Computes the states that an automaton can reach without reading a symbol. */
public final class EpsilonClosure {
    private EpsilonClosure() {}

    /**
     * Returns, in ascending order, the given states and every state that they reach by epsilon edges. Takes O(states)
     * to set up, plus the time of the search.
     */
    public static int[] of(Nfa nfa, int... states) {
        StateSet closure = new StateSet(nfa.states());
        for (int state : states) {
            closure.add(state);
        }
        close(nfa, closure);
        return closure.toSortedArray();
    }

    /**
     * Adds to the set every state that its members reach by epsilon edges, in time linear in the resulting set and its
     * epsilon edges.
     *
     * @return how many epsilon edges were followed
     */
    static int close(Nfa nfa, StateSet set) {
        EdgeTable epsilons = nfa.epsilons();
        if (epsilons.size() == 0) {
            return 0;
        }
        int followed = 0;
        for (int index = 0; index < set.size(); index++) {
            int state = set.get(index);
            for (int edge = epsilons.first(state); edge < epsilons.end(state); edge++) {
                set.add(epsilons.target(edge));
                followed++;
            }
        }
        return followed;
    }
}
