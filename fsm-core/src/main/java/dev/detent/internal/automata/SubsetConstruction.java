package dev.detent.internal.automata;

/**
 * Turns an NFA into a DFA whose states are sets of NFA states (Rabin and Scott, 1959).
 *
 * <p>Only the symbols that a subset's members have edges on are tried. So the empty subset is never made, and the size
 * of the alphabet costs nothing.
 */
public final class SubsetConstruction {
    private final Nfa nfa;
    private final AutomatonLimits bounds;
    private final EdgesBySymbol moves;
    private final StateSet reached;
    private final SubsetPool pool = new SubsetPool();
    private final RowWriter rows = new RowWriter();
    private long work;
    private long edges;

    private SubsetConstruction(Nfa nfa, AutomatonLimits bounds) {
        this.nfa = nfa;
        this.bounds = bounds;
        moves = new EdgesBySymbol(nfa.moves());
        reached = new StateSet(nfa.states());
    }

    /**
     * Determinizes what the roots reach, each as a start of its own. The distinct root subsets are numbered first, in
     * order, and the rest breadth first, by rising symbol.
     *
     * <p>The result can be exponentially large, hence the limits. Work is the total size of the subsets computed, new
     * or found again, where a member counts once for each edge that led to it: otherwise a dense NFA could spend
     * quadratic time on a linear charge. Beyond the size of the NFA, time and memory are O(work), save for sorting
     * each row's symbols.
     *
     * @throws BudgetExceededException if it would take more than {@code maxStates} or {@code maxWork}
     */
    public static SubsetDfa determinize(Nfa nfa, int[] roots, int maxStates, long maxWork) {
        return determinize(nfa, new AutomatonLimits(maxStates, Integer.MAX_VALUE, maxWork), roots);
    }

    /** The same, with a bound on edges too. The first root becomes state 0. */
    public static SubsetDfa determinize(Nfa nfa, AutomatonLimits bounds, int... roots) {
        return new SubsetConstruction(nfa, bounds).from(roots);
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
        moves.clear();
        for (int index = pool.first(subset); index < pool.end(subset); index++) {
            moves.addEdgesOf(pool.member(index));
        }
        moves.sortGroups();
        for (int group = 0; group < moves.groups(); group++) {
            for (int move = moves.first(group); move != EdgesBySymbol.END; move = moves.next(move)) {
                reach(moves.target(move));
            }
            bounds.requireEdges(++edges);
            rows.edge(moves.symbol(group), finishSubset());
        }
        rows.endRow();
    }

    private void reach(int state) {
        reached.add(state);
        work++;
    }

    /** Closes the states reached since the last call, and gives the DFA state for them. */
    private int finishSubset() {
        work += EpsilonClosure.close(nfa, reached);
        bounds.requireWork(work);
        int subset = pool.intern(reached);
        bounds.requireStates(pool.size());
        reached.clear();
        return subset;
    }
}
