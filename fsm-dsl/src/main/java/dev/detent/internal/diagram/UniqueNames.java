package dev.detent.internal.diagram;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives out names that differ from each other, by numbering those that are taken. */
final class UniqueNames {
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    /** Takes a name as it is, and returns whether it was free. */
    boolean reserve(String name) {
        return taken.add(name);
    }

    String next(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            name = wanted + lastNumbers.merge(wanted, 2, (last, first) -> last + 1);
        }
        return name;
    }
}
