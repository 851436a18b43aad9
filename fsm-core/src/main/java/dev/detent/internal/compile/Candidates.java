package dev.detent.internal.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The transitions that each state has for each trigger, in written order.
 *
 * @param named by state number, then by trigger; a final state has none
 * @param fromAny the transitions from {@code "*"}, by trigger
 */
record Candidates(List<Map<Integer, List<Link>>> named, Map<Integer, List<Link>> fromAny) {
    static Candidates of(Chart chart) {
        List<Map<Integer, List<Link>>> named = new ArrayList<>();
        chart.states().forEach(state -> named.add(new TreeMap<>()));
        Map<Integer, List<Link>> fromAny = new TreeMap<>();
        for (Link link : chart.links()) {
            if (link.declared().partial()) {
                continue;
            }
            for (int source : link.sources()) {
                if (!chart.state(source).isFinal()) {
                    add(link, named.get(source));
                }
            }
            if (link.fromAny()) {
                add(link, fromAny);
            }
        }
        return new Candidates(named, fromAny);
    }

    private static void add(Link link, Map<Integer, List<Link>> byTrigger) {
        for (int trigger : link.triggers()) {
            byTrigger.computeIfAbsent(trigger, key -> new ArrayList<>(1)).add(link);
        }
    }
}
