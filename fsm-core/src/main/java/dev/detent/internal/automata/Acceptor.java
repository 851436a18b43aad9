package dev.detent.internal.automata;

import java.util.Arrays;
import java.util.BitSet;

/** A DFA that starts in state 0, with its accepting states. Immutable. */
public final class Acceptor {
    private final Dfa dfa;
    private final BitSet accepting;

    /** Takes over the set. */
    Acceptor(Dfa dfa, BitSet accepting) {
        this.dfa = dfa;
        this.accepting = accepting;
    }

    /**
     * Determinizes what {@link Thompson} made of one expression.
     *
     * @throws BudgetExceededException past the bound on states or work
     * @throws TooManyEdgesException past the bound on edges
     */
    public static Acceptor bySubsets(Nfa nfa, AutomatonLimits bounds) {
        SubsetDfa subsets = SubsetConstruction.determinize(nfa, bounds, Thompson.START);
        BitSet accepting = new BitSet();
        for (int state = 0; state < subsets.dfa().states(); state++) {
            accepting.set(state, Arrays.binarySearch(subsets.members(state), Thompson.accepting(0)) >= 0);
        }
        return new Acceptor(subsets.dfa(), accepting);
    }

    public Dfa dfa() {
        return dfa;
    }

    /** In a fresh set. */
    public BitSet accepting() {
        return (BitSet) accepting.clone();
    }

    /**
     * The smallest acceptor of the same words. Every state but the start can reach an accepting one, and states are
     * numbered breadth first by rising symbol, so equal languages give equal tables. O(m log n).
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

    /** Without the edges into states from which nothing is accepted. */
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
