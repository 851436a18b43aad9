package dev.detent.internal.compile.resolve;

import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The transitions that each state has for each trigger, in written order.
 *
 * @param named the transitions that name their source, by state number and then by trigger; a final state has none
 * @param fromAny the transitions from {@code "*"}, by trigger
 */
public record CandidateTransitions(
        Chart chart,
        List<Map<Integer, List<ResolvedTransition>>> named,
        TreeMap<Integer, List<ResolvedTransition>> fromAny) {
    /** A transition together with one of its sources. */
    public record Candidate(ResolvedTransition transition, int source) {}

    public static CandidateTransitions of(Chart chart) {
        List<Map<Integer, List<ResolvedTransition>>> named = new ArrayList<>();
        chart.states().forEach(state -> named.add(new TreeMap<>()));
        TreeMap<Integer, List<ResolvedTransition>> fromAny = new TreeMap<>();
        for (ResolvedTransition resolved : chart.transitions()) {
            Set<Integer> sources = Set.copyOf(resolved.sources());
            for (int trigger : resolved.declared().partial() ? Set.<Integer>of() : resolved.triggers()) {
                List<Integer> owners = chart.schedule().isInternal(trigger)
                        ? List.of(chart.schedule().internalTrigger(trigger).state())
                        : resolved.sources();
                for (int source : owners) {
                    if (sources.contains(source) && !chart.state(source).isFinal()) {
                        add(resolved, trigger, named.get(source));
                    }
                }
                if (resolved.fromAny()) {
                    add(resolved, trigger, fromAny);
                }
            }
        }
        return new CandidateTransitions(chart, named, fromAny);
    }

    private static void add(
            ResolvedTransition resolved, int trigger, Map<Integer, List<ResolvedTransition>> byTrigger) {
        byTrigger.computeIfAbsent(trigger, key -> new ArrayList<>(1)).add(resolved);
    }

    /**
     * Returns the candidates that a leaf tries for each trigger, in order: the leaf's own transitions, those of its
     * ancestors, and then those from {@code "*"}.
     */
    public Map<Integer, List<Candidate>> triedBy(int leaf) {
        Map<Integer, List<Candidate>> tried = new HashMap<>();
        int top = leaf;
        for (int state = leaf;
                state != StateHierarchy.ROOT;
                state = chart.hierarchy().parent(state)) {
            append(named.get(state), state, tried);
            top = state;
        }
        if (!fromAny.isEmpty() && !chart.state(top).isFinal()) {
            append(fromAny.headMap(chart.schedule().firstTrigger()), top, tried);
            StateSchedule stateSchedule = chart.schedule().of(top);
            append(
                    Stream.concat(
                                    stateSchedule.timers().stream(),
                                    Stream.of(stateSchedule.done(), stateSchedule.failed()))
                            .filter(fromAny::containsKey)
                            .collect(Collectors.toMap(trigger -> trigger, fromAny::get)),
                    top,
                    tried);
        }
        return tried;
    }

    private static void append(
            Map<Integer, List<ResolvedTransition>> byTrigger, int source, Map<Integer, List<Candidate>> tried) {
        byTrigger.forEach((trigger, transitions) -> {
            List<Candidate> chain = tried.computeIfAbsent(trigger, key -> new ArrayList<>(transitions.size()));
            transitions.forEach(resolved -> chain.add(new Candidate(resolved, source)));
        });
    }
}
