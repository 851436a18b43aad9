package dev.detent.internal.automata;

/**
 * A partition of states whose blocks can be split by any set of states, in time linear in the size of that set.
 *
 * <p>Each block is a range of one array, with the block's marked states at the front. Splitting a block moves one end
 * of its range, and the smaller part becomes the new block.
 */
final class RefinablePartition {
    private final int[] states;
    private final int[] positionOf;
    private final int[] blockOf;

    // For each block, first <= unmarked <= end. The marked states are those from first up to unmarked.
    private final int[] first;
    private final int[] unmarked;
    private final int[] end;

    private final IntList touched = new IntList();
    private int blocks;

    /** Starts with one block for each class that contains a state. Takes O(states + highest class). */
    RefinablePartition(int[] classOf) {
        int classes = countClasses(classOf);
        int[] starts = CountingSort.starts(classOf, classes);
        states = CountingSort.order(classOf, starts);
        positionOf = new int[states.length];
        for (int position = 0; position < states.length; position++) {
            positionOf[states[position]] = position;
        }
        blockOf = new int[states.length];
        first = new int[states.length];
        unmarked = new int[states.length];
        end = new int[states.length];
        for (int index = 0; index < classes; index++) {
            if (starts[index] < starts[index + 1]) {
                addBlock(starts[index], starts[index + 1]);
            }
        }
    }

    private static int countClasses(int[] classOf) {
        int highest = -1;
        for (int value : classOf) {
            if (value < 0) {
                throw new IllegalArgumentException("class " + value + " is negative");
            }
            highest = Math.max(highest, value);
        }
        return highest + 1;
    }

    int blocks() {
        return blocks;
    }

    int first(int block) {
        return first[block];
    }

    int end(int block) {
        return end[block];
    }

    int stateAt(int position) {
        return states[position];
    }

    /** Marks a state for the next split, in O(1). The state must not be marked already. */
    void mark(int state) {
        int block = blockOf[state];
        // Late in the refinement most blocks are single states, which cannot split.
        if (end[block] - first[block] == 1) {
            return;
        }
        int boundary = unmarked[block]++;
        if (boundary == first[block]) {
            touched.add(block);
        }
        int position = positionOf[state];
        place(states[boundary], position);
        place(state, boundary);
    }

    /**
     * Separates the marked states of each block from its unmarked states, and clears the marks. New blocks are numbered
     * after the existing blocks.
     */
    void split() {
        while (!touched.isEmpty()) {
            int block = touched.removeLast();
            int boundary = unmarked[block];
            if (boundary < end[block]) {
                splitAt(block, boundary);
            }
            unmarked[block] = first[block];
        }
    }

    Partition toPartition() {
        return new Partition(blockOf, blocks);
    }

    private void splitAt(int block, int boundary) {
        if (boundary - first[block] <= end[block] - boundary) {
            addBlock(first[block], boundary);
            first[block] = boundary;
        } else {
            addBlock(boundary, end[block]);
            end[block] = boundary;
        }
    }

    private void addBlock(int from, int to) {
        int block = blocks++;
        first[block] = from;
        unmarked[block] = from;
        end[block] = to;
        for (int position = from; position < to; position++) {
            blockOf[states[position]] = block;
        }
    }

    private void place(int state, int position) {
        states[position] = state;
        positionOf[state] = position;
    }
}
