package dev.detent.internal.automata;

/**
 * Turns an NFA into a DFA whose states are sets of NFA states (Rabin and Scott, 1959).
 *
 * <p>A symbol is tried only if some member of the subset has an edge on that symbol. The empty subset is therefore
 * never built, and the size of the alphabet does not affect the cost.
 */
public final class SubsetConstruction {
    private final Nfa nfa;
    private final AutomatonLimits limits;
    private final EdgesBySymbol edgesBySymbol;
    private final StateSet reached;
    private final SubsetPool pool = new SubsetPool();
    private final RowWriter rows = new RowWriter();
    private long work;
    private long edges;

    private SubsetConstruction(Nfa nfa, AutomatonLimits limits) {
        this.nfa = nfa;
        this.limits = limits;
        edgesBySymbol = new EdgesBySymbol(nfa.symbolEdges());
        reached = new StateSet(nfa.states());
    }

    /**
     * Determinizes the part of the NFA that the roots reach, treating each root as a separate start state. The distinct
     * subsets of the roots are numbered first, in the order given. The other subsets are numbered breadth first, by
     * ascending symbol.
     *
     * <p>The result can be exponentially large, which is why there are limits. Work is the total size of the subsets
     * computed, whether new or seen before. A member counts once for each edge that led to it, because otherwise a
     * dense NFA could take quadratic time while counting only linear work. Beyond the size of the NFA, time and memory
     * are O(work), except for sorting each row's symbols.
     *
     * @throws BudgetExceededException if the construction would take more than {@code maxStates} or {@code maxWork}
     */
    public static SubsetDfa determinize(Nfa nfa, int[] roots, int maxStates, long maxWork) {
        return determinize(nfa, new AutomatonLimits(maxStates, Integer.MAX_VALUE, maxWork), roots);
    }

    /**
     * Determinizes as {@link #determinize(Nfa, int[], int, long)} does, with a limit on edges as well. The first root
     * becomes state 0.
     */
    public static SubsetDfa determinize(Nfa nfa, AutomatonLimits limits, int... roots) {
        return new SubsetConstruction(nfa, limits).from(roots);
    }

    private SubsetDfa from(int[] roots) {
        int[] starts = new int[roots.length];
        for (int index = 0; index < roots.length; index++) {
            reach(roots[index]);
            starts[index] = finishSubset();
        }
        for (int subset = 0; subset < pool.size(); subset++) {
            writeRow(subset);
        }
        return new SubsetDfa(new Dfa(rows.toTable()), starts, pool);
    }

    private void writeRow(int subset) {
        edgesBySymbol.clear();
        for (int index = pool.first(subset); index < pool.end(subset); index++) {
            edgesBySymbol.addEdgesOf(pool.member(index));
        }
        edgesBySymbol.sortGroups();
        for (int group = 0; group < edgesBySymbol.groups(); group++) {
            for (int entry = edgesBySymbol.first(group);
                    entry != EdgesBySymbol.END;
                    entry = edgesBySymbol.next(entry)) {
                reach(edgesBySymbol.target(entry));
            }
            limits.requireEdges(++edges);
            rows.edge(edgesBySymbol.symbol(group), finishSubset());
        }
        rows.endRow();
    }

    private void reach(int state) {
        reached.add(state);
        work++;
    }

    /** Returns the DFA state for the epsilon closure of the NFA states reached since the last call. */
    private int finishSubset() {
        work += EpsilonClosure.close(nfa, reached);
        limits.requireWork(work);
        int subset = pool.intern(reached);
        limits.requireStates(pool.size());
        reached.clear();
        return subset;
    }
}
