package dev.detent.internal.automata;

import java.util.Arrays;

/** A growable list of unboxed ints, which also serves as a stack. */
final class IntList {
    private int[] values = new int[16];
    private int size;

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int get(int index) {
        return values[index];
    }

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, Math.addExact(size, size));
        }
        values[size++] = value;
    }

    /** Adds the first {@code count} values of an array. */
    void addAll(int[] source, int count) {
        if (count > values.length - size) {
            values = Arrays.copyOf(values, Math.addExact(size, Math.max(size, count)));
        }
        System.arraycopy(source, 0, values, size, count);
        size += count;
    }

    int removeLast() {
        return values[--size];
    }

    void sort() {
        Arrays.sort(values, 0, size);
    }

    int[] copyOfRange(int from, int to) {
        return Arrays.copyOfRange(values, from, to);
    }

    int[] toArray() {
        return copyOfRange(0, size);
    }
}
