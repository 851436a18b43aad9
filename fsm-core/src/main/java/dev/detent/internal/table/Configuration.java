package dev.detent.internal.table;

import java.util.List;
import java.util.stream.IntStream;

/** What is active together: the numbers of declared states, ascending. Each row of a table stands for one. */
public record Configuration(List<Integer> states) {
    public static Configuration of(int... states) {
        return new Configuration(IntStream.of(states).boxed().toList());
    }

    public int first() {
        return states.get(0);
    }

    public boolean isSingle() {
        return states.size() == 1;
    }
}
