package dev.detent.internal.automata;

import java.util.BitSet;

/**
 * Turns a regular expression straight into a DFA whose states are sets of positions (McNaughton and Yamada, 1960; Aho,
 * Lam, Sethi and Ullman, "Compilers", section 3.9.5). A state contains the positions that may be read next, and accepts
 * if the end marker is one of those positions.
 */
public final class Followpos {
    private final RegexPositions positions;
    private final AutomatonLimits limits;
    private final StateSet reached;
    private final SubsetPool pool = new SubsetPool();
    private final BitSet accepting = new BitSet();
    private long work;

    private Followpos(RegexPositions positions, AutomatonLimits limits) {
        this.positions = positions;
        this.limits = limits;
        reached = new StateSet(positions.follow().states());
    }

    /**
     * Returns an acceptor for the expression, whose edges are labelled with symbol classes. Work is counted in the same
     * way as in {@link SubsetConstruction}.
     *
     * @throws BudgetExceededException if the limit on states or on work is exceeded
     * @throws TooManyEdgesException if the limit on edges is exceeded
     */
    public static Acceptor construct(Regex regex, SymbolClasses classes, AutomatonLimits limits) {
        return new Followpos(RegexPositions.of(regex, classes, limits), limits).explore();
    }

    private Acceptor explore() {
        EdgesBySymbol reads = new EdgesBySymbol(positions.reads());
        RowWriter rows = new RowWriter();
        long edges = 0;
        addFollowers(RegexPositions.START);
        finishState();
        for (int state = 0; state < pool.size(); state++) {
            reads.clear();
            for (int index = pool.first(state); index < pool.end(state); index++) {
                reads.addEdgesOf(pool.member(index));
            }
            reads.sortGroups();
            for (int group = 0; group < reads.groups(); group++) {
                for (int entry = reads.first(group); entry != EdgesBySymbol.END; entry = reads.next(entry)) {
                    addFollowers(reads.target(entry));
                }
                limits.requireEdges(++edges);
                rows.edge(reads.symbol(group), finishState());
            }
            rows.endRow();
        }
        return new Acceptor(new Dfa(rows.toTable()), accepting);
    }

    private void addFollowers(int position) {
        EdgeTable follow = positions.follow();
        for (int edge = follow.first(position); edge < follow.end(position); edge++) {
            reached.add(follow.target(edge));
            limits.requireWork(++work);
        }
    }

    private int finishState() {
        int state = pool.intern(reached);
        limits.requireStates(pool.size());
        accepting.set(state, reached.contains(RegexPositions.END));
        reached.clear();
        return state;
    }
}
