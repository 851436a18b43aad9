package dev.detent.internal.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An LR(1) state without its lookaheads, also called its <i>core</i>: a closed set of LR(0) items, and the core that
 * each symbol leads to. Many LR(1) states share a core, so everything that does not depend on lookaheads is computed
 * once, in this class. Not changed once built.
 *
 * <p>A <i>slot</i> is the index of one set of lookaheads. Each kernel item has its own slot. After those slots, each
 * rule that the closure expands has one slot for all its alternatives, because they always have the same lookaheads.
 */
final class Lr0State {
    final int kernelSize;
    final int slots;

    /** The kernel items in ascending order, followed by the items that the closure adds. */
    final int[] items;

    /** For each element of {@code items}, the slot of that item's lookaheads. */
    final int[] slotOf;

    /** For each element of {@code items}, the slot of the rule after the dot, or -1 if no rule follows the dot. */
    final int[] ruleSlotOf;

    /** The indices in {@code items} of the complete items, whose dot is at the end, in order of production. */
    final int[] complete;

    /** The symbol of each edge, in ascending order. */
    final int[] symbols;

    /** The core that each edge leads to. */
    final int[] targets;

    /**
     * For each edge and each kernel item of the edge's target, the slot of this core from which that item takes its
     * lookaheads.
     */
    final int[][] sources;

    /** Returns the LR(0) automaton: all the cores of the grammar, breadth first from the start. */
    static List<Lr0State> all(Lr0Items grammar, Budget budget) {
        IntArrayInterner kernels = new IntArrayInterner();
        kernels.intern(new int[] {0}, 1);
        Closure closure = new Closure(grammar);
        List<Lr0State> cores = new ArrayList<>();
        while (cores.size() < kernels.size()) {
            closure.close(kernels.get(cores.size()));
            Lr0State core = new Lr0State(grammar, closure, kernels);
            cores.add(core);
            // Each item costs five units of work, because it is stored in five arrays.
            budget.addWork(5L * core.items.length);
            budget.requireStates(kernels.size());
        }
        return cores;
    }

    private Lr0State(Lr0Items grammar, Closure closure, IntArrayInterner kernels) {
        kernelSize = closure.kernelSize;
        slots = closure.slots;
        items = Arrays.copyOf(closure.items, closure.size);
        slotOf = Arrays.copyOf(closure.slotOf, closure.size);
        ruleSlotOf = Arrays.copyOf(closure.ruleSlotOf, closure.size);

        // Sorting by next symbol and then by item puts the complete items first, and keeps the items of each edge
        // together.
        long[] order = new long[items.length];
        for (int index = 0; index < items.length; index++) {
            order[index] = (long) grammar.next(items[index]) << Integer.SIZE | items[index];
        }
        Arrays.sort(order);
        int at = 0;
        while (at < order.length && order[at] < 0) {
            at++;
        }
        complete = new int[at];
        for (int index = 0; index < at; index++) {
            complete[index] = closure.indexOf[(int) order[index]];
        }
        int edges = 0;
        for (int index = at; index < order.length; index = endOfRun(order, index)) {
            edges++;
        }
        symbols = new int[edges];
        targets = new int[edges];
        sources = new int[edges][];
        for (int edge = 0; edge < edges; edge++) {
            int[] kernel = new int[endOfRun(order, at) - at];
            symbols[edge] = (int) (order[at] >> Integer.SIZE);
            sources[edge] = new int[kernel.length];
            for (int index = 0; index < kernel.length; index++) {
                int item = (int) order[at++];
                kernel[index] = item + 1;
                sources[edge][index] = slotOf[closure.indexOf[item]];
            }
            targets[edge] = kernels.intern(kernel, kernel.length);
        }
    }

    private static int endOfRun(long[] order, int from) {
        int end = from + 1;
        while (end < order.length && order[end] >> Integer.SIZE == order[from] >> Integer.SIZE) {
            end++;
        }
        return end;
    }

    /** Returns the core that the symbol leads to, or -1 if there is none. Takes O(log edges). */
    int next(int symbol) {
        int edge = Arrays.binarySearch(symbols, symbol);
        return edge < 0 ? -1 : targets[edge];
    }

    /**
     * Reusable working arrays, so that the cost of closing a kernel depends on the size of the closure and not on the
     * size of the grammar.
     */
    private static final class Closure {
        final Lr0Items grammar;
        final int[] items;
        final int[] slotOf;
        final int[] ruleSlotOf;

        /**
         * The index of each item in {@code items}. The array is never cleared, so an entry is valid only if
         * {@code items} has that item at that index.
         */
        final int[] indexOf;

        int kernelSize;
        int size;
        int slots;

        Closure(Lr0Items grammar) {
            this.grammar = grammar;
            items = new int[grammar.count()];
            slotOf = new int[items.length];
            ruleSlotOf = new int[items.length];
            indexOf = new int[items.length];
        }

        void close(int[] kernel) {
            kernelSize = kernel.length;
            size = 0;
            slots = 0;
            for (int item : kernel) {
                add(item, slots++);
            }
            for (int index = 0; index < size; index++) {
                int symbol = grammar.next(items[index]);
                ruleSlotOf[index] = grammar.isRule(symbol) ? expandRule(grammar.starts(symbol)) : -1;
            }
        }

        private int expandRule(int[] starts) {
            int known = indexOf[starts[0]];
            if (known < size && items[known] == starts[0]) {
                return slotOf[known];
            }
            for (int item : starts) {
                add(item, slots);
            }
            return slots++;
        }

        private void add(int item, int slot) {
            indexOf[item] = size;
            slotOf[size] = slot;
            items[size++] = item;
        }
    }
}
