package dev.detent.internal.compile.regions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a smaller workflow that has a chart's skeleton and some of its groups. In each parallel state, one stand-in
 * region takes the place of the other groups. It can at any time do what they might: take an event, complete, or leave
 * the parallel state. The smaller workflow therefore has every run of the chart, as far as the kept part can tell.
 *
 * <p>A stand-in has the place of the workflow's name, which tells findings about it from those about declared states.
 * Each projection takes time in proportion to its own size.
 */
public final class GroupProjection {
    /** What some regions of one parallel state might do. Each number counts the regions that have the property. */
    private static final class Abilities {
        int regions;
        int neverComplete;
        int takeEventsWhenComplete;
        final Map<List<String>, Integer> exitsByTargets = new LinkedHashMap<>();

        void add(Abilities other, int sign) {
            regions += sign * other.regions;
            neverComplete += sign * other.neverComplete;
            takeEventsWhenComplete += sign * other.takeEventsWhenComplete;
            other.exitsByTargets.forEach((targets, count) -> exitsByTargets.merge(targets, sign * count, Integer::sum));
        }
    }

    private final CandidateTransitions candidates;
    private final Chart chart;
    private final StateHierarchy tree;
    private final RegionGroups groups;
    private final Map<Integer, Abilities> ofRegion = new HashMap<>();
    private final Map<Integer, Abilities> ofParallelState = new HashMap<>();

    // The positions of the transitions, events and data fields that belong to each group.
    private final Map<Integer, List<Integer>> transitions = new HashMap<>();
    private final Map<Integer, List<Integer>> events;
    private final Map<Integer, List<Integer>> fields;

    /** The states of the skeleton, by parent. */
    private final Map<Integer, List<Integer>> skeleton;

    public GroupProjection(CandidateTransitions candidates, RegionGroups groups, BitSet reachable) {
        this.candidates = candidates;
        chart = candidates.chart();
        this.groups = groups;
        tree = chart.hierarchy();
        List<FieldDeclaration> data = chart.definition().schema().data();
        Map<String, Integer> groupsOfFields = groups.groupsOfFields();
        fields = IntStream.range(0, data.size())
                .boxed()
                .collect(groupingBy(field ->
                        groupsOfFields.getOrDefault(data.get(field).name().text(), RegionGroups.SKELETON)));
        events = IntStream.range(0, chart.events().size()).boxed().collect(groupingBy(groups::groupOfTrigger));
        skeleton = IntStream.range(0, chart.states().size())
                .filter(state -> groups.groupOf(state) == RegionGroups.SKELETON)
                .boxed()
                .collect(groupingBy(tree::parent));
        groups.groups().stream()
                .flatMap(group -> groups.regionsOf(group).stream())
                .forEach(region -> {
                    Abilities own = new Abilities();
                    own.regions = 1;
                    own.neverComplete = tree.isComplete(region, reachable::get) ? 0 : 1;
                    ofRegion.put(region, own);
                });
        chart.transitions().forEach(resolved -> add(resolved, reachable));
        new TreeMap<>(ofRegion)
                .forEach((region, own) -> ofParallelState
                        .computeIfAbsent(tree.parent(region), key -> new Abilities())
                        .add(own, 1));
    }

    private void add(ResolvedTransition resolved, BitSet reachable) {
        if (resolved.fromAny()) {
            transitions
                    .computeIfAbsent(RegionGroups.SKELETON, key -> new ArrayList<>())
                    .add(resolved.number());
        }
        for (int source : resolved.sources()) {
            int group = groups.groupOf(source);
            transitions.computeIfAbsent(group, key -> new ArrayList<>()).add(resolved.number());
            if (group != RegionGroups.SKELETON && groups.isEnabledWhenComplete(source)) {
                requireNonNull(ofRegion.get(groups.regionOf(source))).takeEventsWhenComplete = 1;
            }
            if (group != RegionGroups.SKELETON && reachable.get(source) && groups.leavesItsRegion(resolved, source)) {
                requireNonNull(ofRegion.get(groups.regionOf(source)))
                        .exitsByTargets
                        .put(Name.texts(resolved.declared().targets()), 1);
            }
        }
    }

    /**
     * Returns whether a stand-in can help an instance on where its regions cannot, so that a projection can miss a run
     * that gets stuck. A stand-in loses its exits by completing, so it keeps them if it cannot complete. It also gets
     * them back, and can complete again, when its parallel state is entered again, which data or history may deny its
     * regions.
     */
    public boolean mayHideStuckRuns() {
        boolean readsData = groups.anyReadsData(false);
        boolean readsChangingData = groups.anyReadsData(true);
        return ofParallelState.entrySet().stream().anyMatch(parallel -> {
            boolean hasExits = !parallel.getValue().exitsByTargets.isEmpty();
            boolean mayDiffer = readsChangingData || (hasExits && (readsData || tree.hasHistory()));
            return (hasExits && parallel.getValue().neverComplete > 0)
                    || (mayDiffer && StructuralReachability.mayEnterAgain(candidates, parallel.getKey()));
        });
    }

    /** Returns the workflow with the skeleton, the given groups and the given rules. */
    public Definition onto(Set<Integer> kept, List<Rule> rules) {
        Definition whole = chart.definition();
        FieldDeclarations schema = whole.schema();
        List<Transition> declared = Lists.map(
                select(transitions, kept),
                number -> withSourcesIn(kept, whole.transitions().get(number)));
        List<Name> ownEvents = Lists.map(select(events, kept), chart.events()::get);
        Map<String, List<FieldDeclaration>> payloads = new HashMap<>();
        Name.texts(ownEvents)
                .forEach(event -> Optional.ofNullable(schema.payloads().get(event))
                        .ifPresent(payload -> payloads.put(event, payload)));
        List<Transition> added = new ArrayList<>();
        List<State> states = children(
                StateHierarchy.ROOT,
                kept.stream().flatMap(group -> groups.regionsOf(group).stream()).collect(groupingBy(tree::parent)),
                added);
        return whole.toBuilder()
                .version(1)
                .states(states)
                .events(Stream.concat(ownEvents.stream(), added.stream().flatMap(own -> own.events().stream()))
                        .toList())
                .transitions(Stream.concat(declared.stream(), added.stream()).toList())
                .rules(rules)
                .schema(new FieldDeclarations(
                        Lists.map(select(fields, kept), schema.data()::get),
                        schema.context(),
                        payloads,
                        schema.dropped()))
                .minimize(false)
                .build();
    }

    private static List<Integer> select(Map<Integer, List<Integer>> byGroup, Set<Integer> kept) {
        return Stream.concat(Stream.of(RegionGroups.SKELETON), kept.stream())
                .flatMap(group -> byGroup.getOrDefault(group, List.of()).stream())
                .sorted()
                .distinct()
                .toList();
    }

    private Transition withSourcesIn(Set<Integer> kept, Transition declared) {
        List<Name> sources = declared.sources().stream()
                .filter(source -> {
                    int group = groups.groupOf(chart.stateNumbers().getOrDefault(source.text(), StateHierarchy.ROOT));
                    return group == RegionGroups.SKELETON || kept.contains(group);
                })
                .toList();
        return declared.between(sources, declared.targets());
    }

    /**
     * Returns the children of a state of the skeleton, and adds the transitions of its stand-in, if it needs one.
     *
     * @param kept the regions of the kept groups, by parent
     */
    private List<State> children(int parent, Map<Integer, List<Integer>> kept, List<Transition> added) {
        Map<Integer, State> children = new TreeMap<>();
        for (int child : skeleton.getOrDefault(parent, List.of())) {
            Nesting nesting = chart.state(child).nesting();
            children.put(
                    child,
                    chart.state(child)
                            .with(new Nesting(
                                    nesting.kind(),
                                    children(child, kept, added),
                                    nesting.initial(),
                                    nesting.initialEffects())));
        }
        Abilities others = new Abilities();
        Optional.ofNullable(ofParallelState.get(parent)).ifPresent(all -> others.add(all, 1));
        for (int region : kept.getOrDefault(parent, List.of())) {
            children.put(region, chart.state(region));
            others.add(requireNonNull(ofRegion.get(region)), -1);
        }
        if (others.regions > 0) {
            children.put(tree.end(parent), standIn(Table.SILENT_PREFIX + chart.stateName(parent), others, added));
        }
        return List.copyOf(children.values());
    }

    private State standIn(String name, Abilities abilities, List<Transition> added) {
        Name running = name(name + " running");
        Name complete = name(name + " complete");
        List<State> states = new ArrayList<>(List.of(State.plain(running)));
        added.add(transition(
                abilities.takeEventsWhenComplete > 0 ? name(name) : running, "an event of " + name, List.of()));
        if (abilities.neverComplete == 0) {
            states.add(State.builder(complete).isFinal(true).build());
            added.add(transition(running, name + " completes", List.of(complete)));
        }
        abilities.exitsByTargets.forEach((targets, count) -> {
            if (count > 0) {
                added.add(transition(running, name + " leaves for " + targets, Lists.map(targets, this::name)));
            }
        });
        return State.builder(name(name))
                .nesting(new Nesting(Nesting.Kind.PLAIN, states, List.of(), List.of()))
                .build();
    }

    private Transition transition(Name source, String event, List<Name> targets) {
        return Transition.builder(source.place())
                .sources(List.of(source))
                .events(List.of(name(event)))
                .targets(targets)
                .build();
    }

    private Name name(String text) {
        return new Name(text, chart.definition().name().place());
    }
}
