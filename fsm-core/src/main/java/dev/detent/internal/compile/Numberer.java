package dev.detent.internal.compile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives values dense numbers from 0, in the order in which they are first seen, for the engine to work on. */
final class Numberer<T> {
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> values = new ArrayList<>();

    int numberOf(T value) {
        Integer known = numbers.get(value);
        if (known != null) {
            return known;
        }
        numbers.put(value, values.size());
        values.add(value);
        return values.size() - 1;
    }

    boolean has(T value) {
        return numbers.containsKey(value);
    }

    T value(int number) {
        return values.get(number);
    }

    List<T> values() {
        return Collections.unmodifiableList(values);
    }

    /** Forgets all but the first values. */
    void truncate(int size) {
        while (values.size() > size) {
            numbers.remove(values.remove(values.size() - 1));
        }
    }

    int size() {
        return values.size();
    }
}
