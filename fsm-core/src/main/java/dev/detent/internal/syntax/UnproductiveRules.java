package dev.detent.internal.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the rules that derive no text, by counting down each production's symbols that are not yet known to. */
final class UnproductiveRules {
    private UnproductiveRules() {}

    static List<String> of(List<Production> productions) {
        // The rules still in doubt, each with the productions that use it.
        Map<String, List<Integer>> users = new LinkedHashMap<>();
        for (Production production : productions) {
            users.putIfAbsent(production.head(), new ArrayList<>());
        }
        int[] missing = new int[productions.size()];
        Deque<String> ending = new ArrayDeque<>();
        for (int index = 0; index < missing.length; index++) {
            for (String symbol : productions.get(index).body()) {
                List<Integer> uses = users.get(symbol);
                if (uses != null) {
                    uses.add(index);
                    missing[index]++;
                }
            }
            if (missing[index] == 0) {
                ending.add(productions.get(index).head());
            }
        }
        while (!ending.isEmpty()) {
            List<Integer> uses = users.remove(ending.pop());
            if (uses != null) {
                for (int index : uses) {
                    if (--missing[index] == 0) {
                        ending.add(productions.get(index).head());
                    }
                }
            }
        }
        return List.copyOf(users.keySet());
    }
}
