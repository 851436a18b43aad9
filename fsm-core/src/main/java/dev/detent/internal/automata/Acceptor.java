package dev.detent.internal.automata;

import java.util.Arrays;
import java.util.BitSet;

/** A DFA that starts in state 0, with its accepting states. Immutable. */
public final class Acceptor {
    private final Dfa dfa;
    private final BitSet accepting;

    /** Keeps the given set without copying it, so the caller must not change the set afterwards. */
    Acceptor(Dfa dfa, BitSet accepting) {
        this.dfa = dfa;
        this.accepting = accepting;
    }

    /**
     * Returns the acceptor that the subset construction makes of an NFA. The NFA must be one that {@link Thompson}
     * built for a single expression.
     *
     * @throws BudgetExceededException if the limit on states or on work is exceeded
     * @throws TooManyEdgesException if the limit on edges is exceeded
     */
    public static Acceptor determinize(Nfa nfa, AutomatonLimits limits) {
        SubsetDfa subsets = SubsetConstruction.determinize(nfa, limits, Thompson.START);
        BitSet accepting = new BitSet();
        for (int state = 0; state < subsets.dfa().states(); state++) {
            accepting.set(state, Arrays.binarySearch(subsets.members(state), Thompson.accepting(0)) >= 0);
        }
        return new Acceptor(subsets.dfa(), accepting);
    }

    public Dfa dfa() {
        return dfa;
    }

    /** Returns a copy of the set of accepting states. */
    public BitSet accepting() {
        return (BitSet) accepting.clone();
    }

    /**
     * Returns the smallest acceptor of the same words. Every state but the start can reach an accepting state, and
     * states are numbered breadth first by ascending symbol, so equal languages give equal tables. Takes O(m log n)
     * time for n states and m edges.
     */
    public Acceptor minimal() {
        Dfa trimmed = trimmed();
        int[] classOf = new int[dfa.states()];
        for (int state = 0; state < classOf.length; state++) {
            classOf[state] = accepting.get(state) == accepting.get(0) ? 0 : 1;
        }
        Partition blocks = ValmariLehtinen.minimize(trimmed, classOf);
        int[] numberOf = new int[blocks.blocks()];
        Arrays.fill(numberOf, Dfa.NONE);
        numberOf[blocks.blockOf(0)] = 0;
        IntList order = new IntList();
        order.add(0);
        RowWriter rows = new RowWriter();
        BitSet accepted = new BitSet();
        for (int number = 0; number < order.size(); number++) {
            int state = order.get(number);
            accepted.set(number, accepting.get(state));
            for (int edge = trimmed.firstEdge(state); edge < trimmed.endEdge(state); edge++) {
                int block = blocks.blockOf(trimmed.target(edge));
                if (numberOf[block] == Dfa.NONE) {
                    numberOf[block] = order.size();
                    order.add(trimmed.target(edge));
                }
                rows.edge(trimmed.symbol(edge), numberOf[block]);
            }
            rows.endRow();
        }
        return new Acceptor(new Dfa(rows.toTable()), accepted);
    }

    /** Returns the DFA without the edges into states from which no accepting state can be reached. */
    private Dfa trimmed() {
        BitSet live = Reachability.backward(dfa, accepting);
        RowWriter rows = new RowWriter();
        for (int state = 0; state < dfa.states(); state++) {
            for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
                if (live.get(dfa.target(edge))) {
                    rows.edge(dfa.symbol(edge), dfa.target(edge));
                }
            }
            rows.endRow();
        }
        return new Dfa(rows.toTable());
    }
}
