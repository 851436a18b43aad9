package dev.detent.internal.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An LR(1) state without its lookaheads: a closed set of LR(0) items, and where each symbol leads from it. Many states
 * share a core, so all that does not depend on lookaheads is worked out once, here. Not changed once built.
 *
 * <p>A <i>slot</i> holds one set of lookaheads. Each kernel item has its own. After those, each rule that the closure
 * opens has one for all its alternatives, as they always have the same lookaheads.
 */
final class Lr0State {
    final int kernelSize;
    final int slots;

    /** The kernel, rising, and then the items that the closure adds. */
    final int[] items;

    /** For each of the items: its slot. */
    final int[] slotOf;

    /** For each of the items: the slot of the rule after its dot, or -1. */
    final int[] opens;

    /** Where the complete items are in {@code items}, in order of production. */
    final int[] complete;

    /** The symbol of each edge, rising. */
    final int[] symbols;

    /** The core that each edge leads to. */
    final int[] targets;

    /** For each edge, the slot here that each kernel item of the target takes its lookaheads from. */
    final int[][] sources;

    /** All of a grammar's cores, breadth first from the start. This is the LR(0) automaton. */
    static List<Lr0State> all(Lr0Items grammar, Budget budget) {
        IntArrayInterner kernels = new IntArrayInterner();
        kernels.number(new int[] {0}, 1);
        Closure closure = new Closure(grammar);
        List<Lr0State> cores = new ArrayList<>();
        while (cores.size() < kernels.size()) {
            closure.close(kernels.get(cores.size()));
            Lr0State core = new Lr0State(grammar, closure, kernels);
            cores.add(core);
            // An item is kept in five arrays.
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
        opens = Arrays.copyOf(closure.opens, closure.size);

        // Sorted by the next symbol and then by item, the complete items come first, and each edge's lie together.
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
            targets[edge] = kernels.number(kernel, kernel.length);
        }
    }

    private static int endOfRun(long[] order, int from) {
        int end = from + 1;
        while (end < order.length && order[end] >> Integer.SIZE == order[from] >> Integer.SIZE) {
            end++;
        }
        return end;
    }

    /** The core that the symbol leads to, or -1. O(log edges). */
    int next(int symbol) {
        int edge = Arrays.binarySearch(symbols, symbol);
        return edge < 0 ? -1 : targets[edge];
    }

    /** Scratch space, so that closing a kernel costs the size of the closure and not of the grammar. */
    private static final class Closure {
        final Lr0Items grammar;
        final int[] items;
        final int[] slotOf;
        final int[] opens;

        /** Where an item is in {@code items}. Entries go stale, so one counts only if {@code items} agrees. */
        final int[] indexOf;

        int kernelSize;
        int size;
        int slots;

        Closure(Lr0Items grammar) {
            this.grammar = grammar;
            items = new int[grammar.count()];
            slotOf = new int[items.length];
            opens = new int[items.length];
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
                opens[index] = grammar.isRule(symbol) ? open(grammar.starts(symbol)) : -1;
            }
        }

        private int open(int[] starts) {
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
