package dev.detent.internal.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the canonical LR(1) states (Knuth, "On the translation of languages from left to right", 1965).
 *
 * <p>An LR(1) state consists of its core, which is an {@link Lr0State}, and a set of lookaheads for each kernel item.
 * The sets are numbered, so a state is a short array of ints, and looking up a state compares no sets. There can be
 * exponentially many states, which is why the construction has a budget.
 */
final class CanonicalLr {
    /**
     * An LR(1) state: the number of its core, and the lookaheads that the state adds to that core.
     *
     * @param lookaheads for each of the core's complete items, the terminals to reduce on; the sets are shared
     */
    record ItemSet(int core, List<BitSet> lookaheads) {}

    private final Lr0Items items;
    private final FirstSets firsts;
    private final List<Lr0State> cores;
    private final Budget budget;
    private final List<BitSet> sets = new ArrayList<>();
    private final Map<BitSet, Integer> setNumbers = new HashMap<>();

    /** The kernel of each state: the number of its core, followed by the number of each kernel item's lookahead set. */
    private final IntArrayInterner kernels = new IntArrayInterner();

    private CanonicalLr(Lr0Items items, List<Lr0State> cores, Budget budget) {
        this.items = items;
        this.cores = cores;
        this.budget = budget;
        firsts = new FirstSets(items, budget);
    }

    static List<ItemSet> states(Lr0Items items, List<Lr0State> cores, Budget budget) {
        return new CanonicalLr(items, cores, budget).explore();
    }

    private List<ItemSet> explore() {
        BitSet end = new BitSet();
        end.set(SymbolTable.END);
        kernels.intern(new int[] {0, number(end)}, 2);
        int[] successor = new int[items.count() + 1];
        List<ItemSet> states = new ArrayList<>();
        while (states.size() < kernels.size()) {
            int[] kernel = kernels.get(states.size());
            Lr0State core = cores.get(kernel[0]);
            int[] slots = close(core, kernel);
            budget.addEdges(core.targets.length);
            for (int edge = 0; edge < core.targets.length; edge++) {
                int[] sources = core.sources[edge];
                successor[0] = core.targets[edge];
                for (int index = 0; index < sources.length; index++) {
                    successor[index + 1] = slots[sources[index]];
                }
                kernels.intern(successor, sources.length + 1);
            }
            budget.requireStates(kernels.size());
            List<BitSet> lookaheads = new ArrayList<>(core.complete.length);
            for (int index : core.complete) {
                lookaheads.add(sets.get(slots[core.slotOf[index]]));
            }
            states.add(new ItemSet(kernel[0], lookaheads));
        }
        return states;
    }

    /**
     * Computes the closure of a kernel, and returns the number of the lookahead set in each slot of the core. When an
     * item has a rule after its dot, the terminals that can follow the rule in that item become lookaheads of the rule.
     */
    private int[] close(Lr0State core, int[] kernel) {
        BitSet[] slots = new BitSet[core.slots];
        for (int slot = 0; slot < slots.length; slot++) {
            slots[slot] = slot < core.kernelSize ? sets.get(kernel[slot + 1]) : new BitSet();
        }
        boolean again = true;
        while (again) {
            budget.addWork((long) core.items.length * items.setCost());
            again = false;
            for (int index = 0; index < core.items.length; index++) {
                int opened = core.ruleSlotOf[index];
                if (opened >= 0) {
                    // Items are in order of slot, so another round is needed only if a slot grows that this round has
                    // already reached.
                    boolean passed = opened <= core.slotOf[index];
                    int rest = core.items[index] + 1;
                    again |= add(slots[opened], firsts.first(rest), passed);
                    if (firsts.nullable(rest)) {
                        again |= add(slots[opened], slots[core.slotOf[index]], passed);
                    }
                }
            }
        }
        int[] numbers = new int[slots.length];
        for (int slot = 0; slot < slots.length; slot++) {
            numbers[slot] = slot < core.kernelSize ? kernel[slot + 1] : number(slots[slot]);
        }
        return numbers;
    }

    /** Adds {@code more} to the set. Returns whether the set grew, or always false if {@code watched} is false. */
    private static boolean add(BitSet set, BitSet more, boolean watched) {
        if (watched) {
            return FirstSets.grow(set, more);
        }
        set.or(more);
        return false;
    }

    private int number(BitSet set) {
        Integer known = setNumbers.putIfAbsent(set, sets.size());
        if (known != null) {
            return known;
        }
        // The work charged is the approximate memory cost of keeping a set, measured in ints.
        budget.addWork(Integer.SIZE);
        sets.add(set);
        return sets.size() - 1;
    }
}
