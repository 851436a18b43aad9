package dev.detent.internal.compile;

import dev.detent.internal.expr.Meanings;
import dev.detent.internal.table.Label;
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

    /** Adds the turns that can be reached: none after one without a guard, and none whose guard has already failed. */
    private void rank(int state, int trigger, List<List<Link>> turns, List<Branch> branches) {
        Set<Meanings.Meaning> failed = new HashSet<>();
        for (List<Link> turn : turns) {
            Label first = turn.get(0).label(trigger);
            if (first.isGuarded() && failed.contains(first.meaning())) {
                continue;
            }
            for (Link link : turn) {
                if (link.target() != Link.UNKNOWN_TARGET) {
                    int target = link.target() == Link.NO_TARGET ? state : link.target();
                    branches.add(
                            new Branch(trigger, failed.size(), label(state, link, trigger), target, link.declared()));
                }
            }
            if (!first.isGuarded()) {
                return;
            }
            failed.add(first.meaning());
        }
    }

    private Label label(int source, Link link, int trigger) {
        Label label = link.label(trigger);
        if (link.target() != Link.NO_TARGET) {
            label = label.running(Stream.of(
                            chart.exits().get(source),
                            label.operations(),
                            chart.entries().get(link.target()))
                    .flatMap(List::stream)
                    .toList());
        }
        return labels.computeIfAbsent(label, fresh -> fresh);
    }
}
