package dev.detent.internal.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the unproductive rules, which derive no finite text. Each production has a count of the symbols in its body
 * that are not yet known to be productive. When a count reaches zero, the production's rule is productive.
 */
final class UnproductiveRules {
    private UnproductiveRules() {}

    static List<String> of(List<Production> productions) {
        // The rules not yet known to be productive, each with the productions whose bodies use it.
        Map<String, List<Integer>> users = new LinkedHashMap<>();
        for (Production production : productions) {
            users.putIfAbsent(production.head(), new ArrayList<>());
        }
        int[] missing = new int[productions.size()];
        Deque<String> productive = new ArrayDeque<>();
        for (int index = 0; index < missing.length; index++) {
            for (String symbol : productions.get(index).body()) {
                List<Integer> uses = users.get(symbol);
                if (uses != null) {
                    uses.add(index);
                    missing[index]++;
                }
            }
            if (missing[index] == 0) {
                productive.add(productions.get(index).head());
            }
        }
        while (!productive.isEmpty()) {
            List<Integer> uses = users.remove(productive.pop());
            if (uses != null) {
                for (int index : uses) {
                    if (--missing[index] == 0) {
                        productive.add(productions.get(index).head());
                    }
                }
            }
        }
        return List.copyOf(users.keySet());
    }
}
