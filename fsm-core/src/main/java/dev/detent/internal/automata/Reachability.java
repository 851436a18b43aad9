package dev.detent.internal.automata;

import java.util.BitSet;

/** Which states are connected to which, over symbol and epsilon edges alike. Each search is O(states + edges). */
public final class Reachability {
    private Reachability() {}

    /** The given states and all that they lead to, in a fresh set. */
    public static BitSet forward(Nfa nfa, BitSet from) {
        return search(from, nfa.moves(), nfa.epsilons());
    }

    /** The given states and all that lead to them, in a fresh set. */
    public static BitSet backward(Nfa nfa, BitSet to) {
        return search(to, nfa.moves().reversed(), nfa.epsilons().reversed());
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
