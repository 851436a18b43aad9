package dev.detent.internal.automata;

import java.util.BitSet;

/**
 * Finds the states that are connected to given states, following both symbol edges and epsilon edges. Each search takes
 * O(states + edges).
 */
public final class Reachability {
    private Reachability() {}

    /** Returns a new set of the given states and every state that can be reached from them. */
    public static BitSet forward(Nfa nfa, BitSet from) {
        return search(from, nfa.symbolEdges(), nfa.epsilons());
    }

    /** Returns a new set of the given states and every state from which one of them can be reached. */
    public static BitSet backward(Nfa nfa, BitSet to) {
        return search(to, nfa.symbolEdges().reversed(), nfa.epsilons().reversed());
    }

    static BitSet backward(Dfa dfa, BitSet to) {
        return search(to, dfa.table().reversed());
    }

    private static BitSet search(BitSet seeds, EdgeTable... tables) {
        BitSet seen = (BitSet) seeds.clone();
        IntList pending = new IntList();
        seeds.stream().forEach(pending::add);
        while (!pending.isEmpty()) {
            int state = pending.removeLast();
            for (EdgeTable table : tables) {
                for (int edge = table.first(state); edge < table.end(state); edge++) {
                    int target = table.target(edge);
                    if (!seen.get(target)) {
                        seen.set(target);
                        pending.add(target);
                    }
                }
            }
        }
        return seen;
    }
}
