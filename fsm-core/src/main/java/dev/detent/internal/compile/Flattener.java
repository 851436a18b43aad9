package dev.detent.internal.compile;

import dev.detent.internal.model.Effect;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each state its branches, ranked, and labelled with all that taking them does. */
final class Flattener {
    private final Chart chart;

    /** Equal labels are shared, which keeps a transition with many sources small. */
    private final Map<Label, Label> labels = new HashMap<>();

    private Flattener(Chart chart) {
        this.chart = chart;
    }

    static Flat flatten(Chart chart, Candidates candidates) {
        Flattener flattener = new Flattener(chart);
        return new Flat(
                chart,
                IntStream.range(0, chart.states().size())
                        .mapToObj(state -> flattener.branches(state, candidates))
                        .toList());
    }

    private List<Branch> branches(int state, Candidates candidates) {
        if (chart.state(state).isFinal()) {
            return List.of();
        }
        Map<Integer, List<Link>> named = candidates.named().get(state);
        List<Branch> branches = new ArrayList<>();
        Stream.concat(named.keySet().stream(), candidates.fromAny().keySet().stream())
                .distinct()
                .sorted()
                .forEach(trigger -> rank(
                        state,
                        trigger,
                        turns(
                                trigger,
                                named.getOrDefault(trigger, List.of()),
                                candidates.fromAny().getOrDefault(trigger, List.of())),
                        branches));
        return List.copyOf(branches);
    }

    /** The links in the order in which they are tried; those in one inner list are followed together. */
    private List<List<Link>> turns(int trigger, List<Link> named, List<Link> fromAny) {
        Stream<Link> all = Stream.concat(named.stream(), fromAny.stream());
        if (trigger == Link.EPSILON) {
            return List.of(all.toList());
        }
        return chart.definition().nondeterministic()
                ? Stream.of(named, fromAny).filter(turn -> !turn.isEmpty()).toList()
                : all.map(List::of).toList();
    }

    /** Adds the turns that can be reached. Leaving out a guard that has already failed means that none runs twice. */
    private void rank(int state, int trigger, List<List<Link>> turns, List<Branch> branches) {
        Set<String> failed = new HashSet<>();
        for (List<Link> turn : turns) {
            String guard = turn.get(0).guard();
            if (guard != null && failed.contains(guard)) {
                continue;
            }
            for (Link link : turn) {
                if (link.target() != Link.UNKNOWN_TARGET) {
                    int target = link.target() == Link.NO_TARGET ? state : link.target();
                    branches.add(new Branch(trigger, failed.size(), label(state, link), target, link.declared()));
                }
            }
            if (guard == null) {
                return;
            }
            failed.add(guard);
        }
    }

    private Label label(int source, Link link) {
        List<Effect> effects = new ArrayList<>(link.declared().effects());
        if (link.target() != Link.NO_TARGET) {
            effects.addAll(0, chart.state(source).exit());
            effects.addAll(chart.state(link.target()).entry());
        }
        String reason = link.guard() == null ? null : link.declared().reason();
        return labels.computeIfAbsent(new Label(link.guard(), reason, Operation.of(effects)), label -> label);
    }
}
