package dev.detent.internal.syntax;

import java.util.BitSet;

/**
 * For each item, the terminals that can start the symbols after its dot, and whether those symbols can derive the empty
 * text. Immutable.
 */
final class FirstSets {
    private final BitSet[] first;
    private final boolean[] nullable;

    /**
     * Computes the sets by iterating to a fixed point. Each pass goes from the last item to the first, because a rule
     * mostly uses rules that are written after it.
     */
    FirstSets(Lr0Items items, Budget budget) {
        long pass = (long) items.count() * items.setCost();
        budget.addWork(pass + (long) items.symbols() * items.setCost());
        first = emptySets(items.count());
        nullable = new boolean[items.count()];
        BitSet[] firstOfRule = emptySets(items.symbols());
        boolean[] nullableRule = new boolean[items.symbols()];
        boolean changed = true;
        while (changed) {
            budget.addWork(pass);
            changed = false;
            for (int item = items.count() - 1; item >= 0; item--) {
                int symbol = items.next(item);
                if (symbol == Lr0Items.COMPLETE) {
                    nullable[item] = true;
                } else if (!items.isRule(symbol)) {
                    first[item].set(symbol);
                } else {
                    first[item].or(firstOfRule[symbol]);
                    if (nullableRule[symbol]) {
                        first[item].or(first[item + 1]);
                        nullable[item] = nullable[item + 1];
                    }
                }
                if (items.isStart(item)) {
                    int head = items.head(items.productionOf(item));
                    changed |= grow(firstOfRule[head], first[item]) || (nullable[item] && !nullableRule[head]);
                    nullableRule[head] |= nullable[item];
                }
            }
        }
    }

    static BitSet[] emptySets(int count) {
        BitSet[] sets = new BitSet[count];
        for (int index = 0; index < count; index++) {
            sets[index] = new BitSet();
        }
        return sets;
    }

    /** Adds {@code more} to the set, and returns whether the set grew. */
    static boolean grow(BitSet set, BitSet more) {
        int before = set.cardinality();
        set.or(more);
        return set.cardinality() != before;
    }

    /**
     * Returns the terminals that can start the symbols after the item's dot. The set is shared and must not be changed.
     */
    BitSet first(int item) {
        return first[item];
    }

    boolean nullable(int item) {
        return nullable[item];
    }
}
