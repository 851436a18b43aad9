package dev.detent.internal.compile.flatten;

import dev.detent.Limit;
import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.ActiveStateSubstitution;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.SharedGuard;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Statechart;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TransitionSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Statechart} of a resolved chart. */
@SuppressWarnings("OrphanedFormatString") // TooLargeException puts the limit's value in.
public final class ResolvedStatechart implements Statechart {
    private final Chart chart;
    private final StateHierarchy tree;
    private final LiveHistory liveHistory;
    private final Move start;
    private final List<Label> labels;
    private final List<Map<Integer, List<Edge>>> candidatesByState = new ArrayList<>();

    /** The states that are parallel or history states, or whose entry or exit effects call {@code active()}. */
    private final BitSet contextual = new BitSet();

    /** The final states that can complete a parallel state. */
    private final BitSet joining = new BitSet();

    private ResolvedStatechart(CandidateTransitions candidates, Limits limits) {
        chart = candidates.chart();
        tree = chart.hierarchy();
        liveHistory = new LiveHistory(chart);
        Microstep.Result entry = microstep(Configuration.of()).enter(tree.start());
        start = new Move(
                new Edge(Edge.ALWAYS, new Label(List.of(), entry.operations()), Table.NO_ROW, TransitionSet.NONE),
                entry.target());
        List<Label> all = new ArrayList<>();
        chart.transitions().forEach(resolved -> all.addAll(new TreeMap<>(resolved.labels()).values()));
        Map<List<Integer>, Edge> edges = new HashMap<>();
        long count = 0;
        for (int state = 0; state < chart.states().size(); state++) {
            Label own = new Label(List.of(), chart.actions(state).all());
            all.add(own);
            contextual.set(state, tree.kind(state) != Nesting.Kind.PLAIN || callsActive(own));
            joining.set(
                    state,
                    tree.isFinal(state)
                            && tree.parent(state) != StateHierarchy.ROOT
                            && tree.isParallel(tree.parent(tree.parent(state))));
            Map<Integer, List<Edge>> byTrigger = new TreeMap<>();
            if (tree.isLeaf(state)) {
                candidates
                        .triedBy(state)
                        .forEach((trigger, chain) -> byTrigger.put(
                                trigger,
                                Lists.map(
                                        chain,
                                        candidate -> edges.computeIfAbsent(
                                                List.of(
                                                        trigger,
                                                        candidate.transition().number(),
                                                        candidate.source()),
                                                key -> edge(trigger, candidate)))));
            }
            candidatesByState.add(byTrigger);
            count += byTrigger.values().stream().mapToInt(List::size).sum();
            if (count > limits.get(Limit.TRANSITIONS)) {
                throw new TooLargeException(
                        Limit.TRANSITIONS,
                        limits,
                        "the workflow has more than %,d transitions, counting each leaf that inherits one");
            }
        }
        labels = List.copyOf(all);
    }

    /** Returns the table of a chart that runs on bit sets, or empty after reporting that it is too large even so. */
    public static Optional<Table> tableOf(CandidateTransitions candidates, Limits limits, Findings findings) {
        try {
            ResolvedStatechart semantics = new ResolvedStatechart(candidates, limits);
            return Optional.of(
                    candidates.chart().toTable(null, semantics.start.edge(), List.of(), Map.of(), semantics));
        } catch (TooLargeException refusal) {
            refusal.report(limits, candidates.chart().definition().name().place(), findings);
            return Optional.empty();
        }
    }

    private Edge edge(int trigger, Candidate candidate) {
        ResolvedTransition resolved = candidate.transition();
        int source = candidate.source();
        EnabledTransition enabled = resolved.targets().isEmpty()
                ? new EnabledTransition(resolved.number(), source, source, EnabledTransition.NO_TARGET)
                : new EnabledTransition(
                        resolved.number(),
                        source,
                        resolved.targets().get(0),
                        tree.domain(
                                source, resolved.targets(), resolved.declared().internal()));
        return new Edge(
                trigger,
                resolved.label(trigger),
                Table.NO_ROW,
                new TransitionSet(List.of(enabled), enabled, List.of(), Map.of()));
    }

    private Candidate candidate(Edge edge) {
        EnabledTransition enabled = edge.transitions().first();
        return new Candidate(chart.transitions().get(enabled.transition()), enabled.source());
    }

    private static boolean callsActive(Label label) {
        return label.operations().stream().anyMatch(ResolvedStatechart::callsActive);
    }

    private static boolean callsActive(Operation operation) {
        return operation.evaluated().stream()
                .anyMatch(entry ->
                        !ActiveStateSubstitution.statesIn(entry.value()).isEmpty());
    }

    private Microstep microstep(Configuration from) {
        return new Microstep(chart, ResolvedStatechart::substitute, from, tree.active(from.states()));
    }

    private static Operation substitute(Operation operation, IntPredicate active) {
        return callsActive(operation)
                ? operation.withEntries(entry -> entry.withValue(
                        ActiveStateSubstitution.substitute(entry.value(), state -> Optional.of(active.test(state)))))
                : operation;
    }

    @Override
    public Move start() {
        return start;
    }

    @Override
    public Map<Integer, List<Edge>> candidatesOf(int leaf) {
        return candidatesByState.get(leaf);
    }

    @Override
    public Move take(Configuration from, List<Edge> selected) {
        List<Condition> guards = selected.stream()
                .flatMap(edge -> edge.label().guards().stream())
                .distinct()
                .toList();
        return take(
                from, selected.get(0).trigger(), new Selection(0, guards, null, Lists.map(selected, this::candidate)));
    }

    private Move take(Configuration from, int trigger, Selection selection) {
        Microstep.Result step = microstep(from).take(trigger, selection);
        return new Move(
                new Edge(trigger, new Label(selection.guards(), step.operations()), Table.NO_ROW, step.transitionSet()),
                liveHistory.trim(step.target()));
    }

    @Override
    public boolean isLocal(Edge candidate) {
        EnabledTransition enabled = candidate.transitions().first();
        if (callsActive(candidate.label()) || !enabled.hasTarget()) {
            return !callsActive(candidate.label());
        }
        // A target that has children may enter a final state by default, whose parent is then no region.
        int next = contextual.nextSetBit(enabled.domain() + 1);
        return (next < 0 || next >= tree.end(enabled.domain())) && !joining.get(enabled.target());
    }

    @Override
    public Row rowOf(Configuration configuration) {
        Set<String> tags = new TreeSet<>();
        Set<Integer> defers = new HashSet<>();
        boolean isDone = tree.isDone(configuration.states());
        boolean accepting = isDone;
        for (int state : tree.active(configuration.states())) {
            tags.addAll(chart.state(state).tags());
            defers.addAll(chart.actions(state).defers());
            accepting |= chart.state(state).accepting();
        }
        return new Row(configuration, accepting, isDone, Collections.unmodifiableSet(tags), defers, List.of(), true);
    }

    private List<List<Candidate>> chains(Configuration configuration, int trigger) {
        return configuration.states().stream()
                .flatMap(leaf -> Stream.ofNullable(candidatesOf(leaf).get(trigger)))
                .map(chain -> Lists.map(chain, this::candidate))
                .toList();
    }

    @Override
    public List<Edge> timerEdges(Configuration configuration, int trigger) {
        List<List<Candidate>> chains = chains(configuration, trigger);
        FlatteningBudget budget = new FlatteningBudget(Limits.DEFAULT);
        List<Selection> selections;
        // The decision diagrams of the guards are not thread-safe.
        synchronized (this) {
            selections = new TransitionSelector(chart, new ActiveStates(chart.labelChecker(), budget), budget)
                    .selections(configuration, trigger, chains, false);
        }
        return Lists.map(
                selections, selection -> take(configuration, trigger, selection).edge());
    }

    @Override
    public synchronized Map<String, SharedGuard> sharedGuards(Configuration configuration, int trigger) {
        return new SharedGuards(chart.labelChecker().guardSemantics().cases())
                .among(chains(configuration, trigger), trigger);
    }

    @Override
    public Configuration withLiveHistory(Configuration configuration) {
        return liveHistory.trim(configuration);
    }

    @Override
    public List<Label> labels() {
        return labels;
    }

    @Override
    public List<Integer> deferrableEvents() {
        return chart.stateActions().stream()
                .flatMap(actions -> actions.defers().stream())
                .distinct()
                .toList();
    }

    /** Returns what decides the behaviour and is not a part of the table around this object. */
    private List<Object> behaviour() {
        return List.of(
                candidatesByState,
                chart.stateActions(),
                Lists.map(chart.transitions(), ResolvedTransition::targets),
                Lists.map(chart.states(), state -> List.of(state.accepting(), Set.copyOf(state.tags()))));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResolvedStatechart statechart && behaviour().equals(statechart.behaviour());
    }

    @Override
    public int hashCode() {
        return tree.hashCode();
    }
}
