package dev.detent.internal.automata;

import java.util.Objects;
import java.util.function.IntPredicate;

/** A DFA made by {@link SubsetConstruction}, and the NFA states that each of its states stands for. Immutable. */
public final class SubsetDfa {
    private final Dfa dfa;
    private final int[] roots;
    private final SubsetPool pool;

    SubsetDfa(Dfa dfa, int[] roots, SubsetPool pool) {
        this.dfa = dfa;
        this.roots = roots;
        this.pool = pool;
    }

    public Dfa dfa() {
        return dfa;
    }

    /** Returns the DFA state for the closure of the root that was passed at this index. */
    public int root(int index) {
        return roots[index];
    }

    /** Returns a new array of the NFA states in a DFA state, in ascending order. The array is never empty. */
    public int[] members(int state) {
        return pool.sortedMembers(Objects.checkIndex(state, dfa.states()));
    }

    /**
     * Returns whether any NFA state in a DFA state passes the test. Unlike {@link #members}, this method neither copies
     * nor sorts.
     */
    public boolean anyMember(int state, IntPredicate test) {
        Objects.checkIndex(state, dfa.states());
        for (int index = pool.first(state); index < pool.end(state); index++) {
            if (test.test(pool.member(index))) {
                return true;
            }
        }
        return false;
    }
}
