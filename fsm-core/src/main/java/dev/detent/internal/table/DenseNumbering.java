package dev.detent.internal.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Assigns consecutive numbers from 0 to values, in the order in which the values are first seen, so that algorithms can
 * work on the numbers.
 */
public final class DenseNumbering<T> {
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> values = new ArrayList<>();

    public int numberOf(T value) {
        Integer known = numbers.get(value);
        if (known != null) {
            return known;
        }
        numbers.put(value, values.size());
        values.add(value);
        return values.size() - 1;
    }

    public boolean has(T value) {
        return numbers.containsKey(value);
    }

    public T value(int number) {
        return values.get(number);
    }

    public List<T> values() {
        return Collections.unmodifiableList(values);
    }

    /** Removes all but the first {@code size} values. */
    public void truncate(int size) {
        while (values.size() > size) {
            numbers.remove(values.remove(values.size() - 1));
        }
    }

    public int size() {
        return values.size();
    }
}
