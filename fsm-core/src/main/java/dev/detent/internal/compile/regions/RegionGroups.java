package dev.detent.internal.compile.regions;

import dev.detent.internal.automata.UnionFind;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.expr.ActiveStateSubstitution;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.DenseNumbering;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EntrySet;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.TaskPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Divides the regions of a chart into groups that cannot influence each other. Regions are in one group if they share
 * an event, if one asks {@code active()} about another, or if one reads a field that another sets.
 *
 * <p>The states outside the regions are the skeleton. A group that is coupled to the skeleton in those ways becomes
 * part of it. The other groups can influence the skeleton only by completing, and by leaving their parallel state.
 */
public final class RegionGroups {
    /** A region with more combinations than this is divided further, if it has regions of its own. */
    private static final int MAX_COMBINATIONS_IN_A_REGION = 256;

    /** The number that stands for the skeleton, in place of a group. */
    public static final int SKELETON = 0;

    private record Message(String name) {}

    private final Chart chart;
    private final StateHierarchy tree;

    /** The regions that are divided among groups. The region at position i is part i + 1, after the skeleton. */
    private final List<Integer> regions = new ArrayList<>();

    private final int[] partOfState;
    private final UnionFind coupled;
    private final Map<Integer, Integer> partOfEvent = new HashMap<>();
    private final Map<Object, Set<Integer>> writers = new HashMap<>();
    private final Map<Object, Set<Integer>> readers = new HashMap<>();
    private final Map<Object, Set<Integer>> eventlessReaders = new HashMap<>();
    private final int[] groupOfPart;
    private final List<List<Integer>> regionsByGroup = new ArrayList<>();

    public RegionGroups(Chart chart) {
        this.chart = chart;
        tree = chart.hierarchy();
        partOfState = new int[chart.states().size()];
        divide(StateHierarchy.ROOT);
        coupled = new UnionFind(regions.size() + 1);
        BitSet initial = new BitSet();
        BitSet restored = new BitSet();
        for (int region : regions) {
            initial.set(region);
            if (IntStream.range(region, tree.end(region)).anyMatch(tree::isHistory)) {
                initial.set(region, tree.end(region));
            } else if (!tree.isLeaf(region)) {
                new EntrySet(tree, List.of(), Configuration.of())
                        .enterWithin(region)
                        .forEach(initial::set);
            }
            restored.set(region, tree.end(region), isWithinDeepHistory(region));
        }
        restored.or(initial);

        boolean compensates = chart.states().stream().anyMatch(State::compensates);
        IntStream.range(0, partOfState.length)
                .forEach(state -> addState(state, initial.get(state), restored.get(state), compensates));
        chart.transitions().forEach(resolved -> addTransition(resolved, restored));
        addEntries(SKELETON, tree.start());
        coupleByData();
        groupOfPart = new int[regions.size() + 1];
        DenseNumbering<Integer> numbers = new DenseNumbering<>();
        Arrays.setAll(groupOfPart, part -> numbers.numberOf(coupled.find(part)));
        numbers.values().forEach(root -> regionsByGroup.add(new ArrayList<>()));
        regions.forEach(region -> regionsByGroup.get(groupOf(region)).add(region));
    }

    private void divide(int parent) {
        tree.substates(parent).forEach(state -> {
            boolean isUndivided = tree.isParallel(parent)
                    && (ProductSize.atMost(tree, state) <= MAX_COMBINATIONS_IN_A_REGION
                            || IntStream.range(state, tree.end(state)).noneMatch(tree::isParallel));
            if (isUndivided) {
                regions.add(state);
                Arrays.fill(partOfState, state, tree.end(state), regions.size());
            } else {
                divide(state);
            }
        });
    }

    private boolean isWithinDeepHistory(int state) {
        return IntStream.iterate(tree.parent(state), outer -> outer != StateHierarchy.ROOT, tree::parent)
                .anyMatch(outer -> tree.histories(outer).stream()
                        .anyMatch(history -> tree.kind(history) == Nesting.Kind.DEEP_HISTORY));
    }

    /**
     * Adds what a state does.
     *
     * @param isInitial whether entering the state's region from outside can enter the state
     * @param isEnteredWithRegion whether that is so, or a deep history around the region can restore the state
     */
    private void addState(int state, boolean isInitial, boolean isEnteredWithRegion, boolean anyCompensates) {
        int part = partOfState[state];
        Chart.StateActions actions = chart.actions(state);
        actions.all().forEach(operation -> addOperation(part, operation));
        actions.defers().forEach(event -> addEvent(part, event));
        StateSchedule schedule = chart.schedule().of(state);
        schedule.timers().stream()
                .flatMap(
                        timer -> Stream.ofNullable(chart.schedule().timer(timer).expression()))
                .forEach(expr -> addReads(part, expr));
        TaskPlan task = schedule.task();
        if (task != null) {
            Stream.ofNullable(task.key()).forEach(key -> addReads(part, key.expression()));
            Stream.ofNullable(task.children())
                    .flatMap(ChildrenPlan::expressions)
                    .forEach(expr -> addReads(part, expr));
        }
        if (!chart.state(state).nesting().initial().isEmpty()) {
            addEntries(part, tree.initial(state));
        }
        boolean movesOnEntry = (isInitial && tree.isFinal(state))
                || (isEnteredWithRegion
                        && Stream.concat(actions.entry().stream(), actions.byDefault().stream())
                                .anyMatch(operation -> operation.kind() == Operation.Kind.RAISE));

        boolean sharesUndos = anyCompensates && task != null && (task.undo() != null || !task.isJava());
        // A group that moves when it is entered, or that waits for a deferred event, does so within a step of the
        // skeleton.
        if (chart.state(state).accepting()
                || movesOnEntry
                || sharesUndos
                || !actions.defers().isEmpty()) {
            coupled.union(part, SKELETON);
        }
    }

    private void addTransition(ResolvedTransition resolved, BitSet enteredWithRegion) {
        Stream.concat(resolved.sources().stream(), resolved.fromAny() ? Stream.of(StateHierarchy.ROOT) : Stream.empty())
                .forEach(source -> {
                    int part = source == StateHierarchy.ROOT ? SKELETON : partOfState[source];
                    resolved.labels().forEach((trigger, label) -> {
                        addEvent(part, trigger);
                        label.operations().forEach(operation -> addOperation(part, operation));
                        label.guards().stream().flatMap(Condition::expressions).forEach(expr -> addReads(part, expr));
                        if (trigger == Edge.ALWAYS && part != SKELETON) {
                            addEventless(part, label, enteredWithRegion.get(source));
                        }
                    });
                    addEntries(
                            part != SKELETON && leavesItsRegion(resolved, source) ? SKELETON : part,
                            resolved.targets());
                    if (part != SKELETON && !resolved.targets().isEmpty() && isEnabledWhenComplete(source)) {
                        coupled.union(part, SKELETON);
                    }
                });
    }

    /** Returns whether a state within one of the divided regions can be active while that region is complete. */
    boolean isEnabledWhenComplete(int state) {
        return state == regionOf(state) || tree.isParallel(regionOf(state));
    }

    private void addEventless(int part, Label label, boolean isEnteredWithRegion) {
        List<Expr> leaves = label.guards().stream()
                .flatMap(guard -> guard.expression().leaves().stream())
                .toList();
        leaves.forEach(leaf ->
                eventlessReaders.computeIfAbsent(leaf, key -> new HashSet<>()).add(part));
        if (isEnteredWithRegion
                || leaves.stream()
                        .anyMatch(leaf -> JavaQueries.isQuery(leaf)
                                || leaf instanceof Expr.Now
                                || (leaf instanceof Expr.Active active && partOfState[active.state()] == SKELETON))) {
            coupled.union(part, SKELETON);
        }
    }

    /** Couples a part with the regions whose states it enters by name. */
    private void addEntries(int part, List<Integer> targets) {
        targets.stream()
                .filter(target -> partOfState[target] != SKELETON)
                .forEach(target -> coupled.union(part, partOfState[target]));
    }

    private void addEvent(int part, int trigger) {
        if (trigger >= 0 && !chart.schedule().isInternal(trigger)) {
            coupled.union(part, partOfEvent.computeIfAbsent(trigger, event -> part));
        }
    }

    private void addOperation(int part, Operation operation) {
        operation.entries().forEach(entry -> addReads(part, entry.value()));
        operation
                .assignments()
                .forEach(entry -> writers.computeIfAbsent(entry.target(), key -> new HashSet<>())
                        .add(part));
        if (operation.kind() == Operation.Kind.RAISE) {
            addEvent(part, operation.subject());
        } else if (operation.kind() == Operation.Kind.EMIT) {
            writers.computeIfAbsent(new Message(operation.name()), key -> new HashSet<>())
                    .add(part);
        }
    }

    private void addReads(int part, Expr expr) {
        expr.reads()
                .forEach(read ->
                        readers.computeIfAbsent(read, key -> new HashSet<>()).add(part));
        addEntries(part, ActiveStateSubstitution.statesIn(expr));
    }

    /**
     * A region that only reads what the skeleton sets stays apart, because the skeleton is checked with every group.
     */
    private void coupleByData() {
        writers.forEach((field, own) -> {
            Set<Integer> reading = readers.getOrDefault(field, Set.of());
            List<Integer> inRegions =
                    own.stream().filter(part -> part != SKELETON).toList();
            if (!reading.isEmpty() && !inRegions.isEmpty()) {
                Stream.concat(inRegions.stream(), reading.stream())
                        .forEach(part -> coupled.union(part, inRegions.get(0)));
            }
        });
        writers.forEach((field, own) -> {
            if (own.contains(SKELETON)) {
                eventlessReaders.getOrDefault(field, Set.of()).forEach(part -> coupled.union(part, SKELETON));
            }
        });
    }

    /** Returns whether a transition from a state within one of the divided regions exits that region. */
    boolean leavesItsRegion(ResolvedTransition resolved, int source) {
        return !resolved.targets().isEmpty()
                && tree.domain(source, resolved.targets(), resolved.declared().internal()) < regionOf(source);
    }

    /** Returns the divided region that is or contains the state. */
    int regionOf(int state) {
        return regions.get(partOfState[state] - 1);
    }

    /** Returns the numbers of the groups, without {@link #SKELETON}. */
    public List<Integer> groups() {
        return IntStream.range(1, regionsByGroup.size()).boxed().toList();
    }

    List<Integer> regionsOf(int group) {
        return regionsByGroup.get(group);
    }

    int groupOf(int state) {
        return state == StateHierarchy.ROOT ? SKELETON : groupOfPart[partOfState[state]];
    }

    /** Returns the group that alone uses a trigger, or {@link #SKELETON}. */
    int groupOfTrigger(int trigger) {
        return chart.schedule().isInternal(trigger)
                ? groupOf(chart.schedule().internalTrigger(trigger).state())
                : groupOfPart[partOfEvent.getOrDefault(trigger, SKELETON)];
    }

    /** Returns the group that alone reads or sets each data field, by name. The other fields are absent. */
    Map<String, Integer> groupsOfFields() {
        Map<String, Integer> groups = new HashMap<>();
        Stream.of(readers, writers).flatMap(users -> users.entrySet().stream()).forEach(users -> {
            if (users.getKey() instanceof Expr.Read read && read.origin() == Expr.Origin.DATA) {
                users.getValue()
                        .forEach(part -> groups.merge(
                                read.field().name(),
                                groupOfPart[part],
                                (one, other) -> one.equals(other) ? one : SKELETON));
            }
        });
        chart.rules().stream()
                .flatMap(rule -> rule.conditions().stream())
                .flatMap(condition -> condition.reads().stream())
                .forEach(read -> groups.remove(read.field().name()));
        chart.states().forEach(state -> state.output().forEach(field -> groups.remove(field.text())));
        return groups;
    }

    /** Returns whether a group reads a data field. If {@code isSet}, only a field that something sets counts. */
    boolean anyReadsData(boolean isSet) {
        return readers.entrySet().stream()
                .filter(field -> field.getKey() instanceof Expr.Read read
                        && read.origin() == Expr.Origin.DATA
                        && (!isSet || writers.containsKey(read)))
                .anyMatch(field -> field.getValue().stream().anyMatch(part -> groupOfPart[part] != SKELETON));
    }

    /** Returns the groups that a rule names, or that set a field which it reads. */
    public Set<Integer> groupsThatInfluence(CheckedRule rule) {
        Set<Integer> groups = new TreeSet<>();
        List<Object> written = new ArrayList<>();
        List<Integer> states = new ArrayList<>();
        rule.conditions().forEach(condition -> written.addAll(condition.reads()));
        if (rule.test() instanceof CheckedRule.Matching matching) {
            states.addAll(matching.entries().keySet());
            matching.messages().keySet().forEach(name -> written.add(new Message(name)));
            IntStream.range(0, chart.events().size())
                    .filter(matching.pattern()::mentions)
                    .forEach(event -> groups.add(groupOfTrigger(event)));
        } else if (rule.test() instanceof CheckedRule.ForbiddenTransition forbidden) {
            states.addAll(List.of(forbidden.from(), forbidden.to()));
        } else if (rule.test() instanceof CheckedRule.Reaching reaching) {
            states.add(reaching.from());
            states.addAll(reaching.targets());
        } else if (rule.test() instanceof CheckedRule.Holding holding) {
            states.add(holding.state());
        }
        states.forEach(state -> groups.add(groupOf(state)));
        written.forEach(key -> writers.getOrDefault(key, Set.of()).forEach(part -> groups.add(groupOfPart[part])));
        groups.remove(SKELETON);
        return groups;
    }
}
