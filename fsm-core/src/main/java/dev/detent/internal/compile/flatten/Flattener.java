package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.DenseNumbering;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.SharedGuard;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.TransitionSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the configurations of a chart and the edges between them. Each edge is labelled with its guards and with every
 * operation that taking it runs. In a flat workflow each state is a configuration, with the same number.
 */
public final class Flattener {
    private static final Configuration NOTHING = Configuration.of();

    private final Chart chart;
    private final StateHierarchy tree;
    private final CandidateTransitions candidates;
    private final FlatteningBudget budget;
    private final ActiveStates activeStates;
    private final TransitionSelector selector;
    private final LiveHistory liveHistory;
    private final SharedGuards sharedGuards;

    private final DenseNumbering<Configuration> configurations = new DenseNumbering<>();
    private final List<List<ConfigurationEdge>> edges = new ArrayList<>();
    private final BitSet seenStates = new BitSet();
    private final Map<Integer, Map<Integer, List<Candidate>>> triedByLeaf = new HashMap<>();

    // Equal labels and equal transition sets are shared. This saves memory when a transition has many sources, or
    // applies in many configurations.
    private final Map<Label, Label> labels = new HashMap<>();
    private final Map<TransitionSet, TransitionSet> transitionSets = new HashMap<>();

    private Flattener(CandidateTransitions candidates, Limits limits) {
        this.candidates = candidates;
        chart = candidates.chart();
        tree = chart.hierarchy();
        budget = new FlatteningBudget(limits);
        activeStates = new ActiveStates(chart.labelChecker(), budget);
        selector = new TransitionSelector(chart, activeStates, budget);
        liveHistory = new LiveHistory(chart);
        sharedGuards = new SharedGuards(chart.labelChecker().guardSemantics().cases());
    }

    public static Optional<ConfigurationGraph> flatten(
            CandidateTransitions candidates, Limits limits, Findings findings) {
        try {
            return Optional.of(new Flattener(candidates, limits).flatten());
        } catch (TooLargeException e) {
            e.report(limits, candidates.chart().definition().name().place(), findings);
            return Optional.empty();
        }
    }

    private ConfigurationGraph flatten() {
        if (tree.isFlat()) {
            IntStream.range(0, chart.states().size()).forEach(state -> numberOf(Configuration.of(state)));
        }
        Microstep.Result entry = enter(tree.start());
        ConfigurationEdge start = new ConfigurationEdge(
                Edge.ALWAYS, 0, new Label(List.of(), entry.operations()), numberOf(entry.target()), TransitionSet.NONE);
        explore();
        addConfigurationsOfOlderVersions();
        return new ConfigurationGraph(chart, configurations.values(), start, edges);
    }

    /**
     * Adds the configurations that only an older version could have stored. A stored instance may be in a state that
     * nothing leads to any more or, after version 1, in a combination of states and history that no run of this version
     * reaches. These configurations are added only as far as the limits allow, because they must not keep a workflow
     * from loading.
     */
    private void addConfigurationsOfOlderVersions() {
        int kept = configurations.size();
        try {
            for (int state = 0; state < chart.states().size(); state++) {
                if (!seenStates.get(state) && !tree.isHistory(state)) {
                    numberOf(enter(List.of(state)).target());
                    explore();
                    kept = configurations.size();
                }
            }
            if (tree.isFlat() || chart.definition().version() == 1) {
                return;
            }
            for (Configuration legal : LegalConfigurations.of(tree, liveHistory)) {
                numberOf(legal);
                explore();
                kept = configurations.size();
            }
            for (int number = 0; number < configurations.size(); number++) {
                Configuration full = configurations.value(number);
                full.history().forEach(lost -> numberOf(full.withHistoryOf(history -> history != lost.historyState())));
                explore();
                kept = configurations.size();
            }
        } catch (TooLargeException e) {
            configurations.truncate(kept);
            edges.subList(kept, edges.size()).clear();
        }
    }

    private Microstep.Result enter(List<Integer> targets) {
        return new Microstep(chart, activeStates, NOTHING, List.of()).enter(targets);
    }

    private int numberOf(Configuration configuration) {
        int known = configurations.size();
        int number = configurations.numberOf(configuration);
        if (number == known) {
            budget.addConfiguration(configuration, known + 1);
        }
        return number;
    }

    private void explore() {
        while (edges.size() < configurations.size()) {
            Configuration from = configurations.value(edges.size());
            List<Integer> active = tree.active(from.states());
            active.forEach(seenStates::set);
            budget.charge(active.size());
            List<ConfigurationEdge> own = new ArrayList<>();
            chains(from).forEach((trigger, chains) -> {
                Map<String, SharedGuard> shared = sharedGuards.among(chains, trigger);
                for (Selection selection : selections(from, trigger, chains)) {
                    if (!selection.hasFaultyTargets()) {
                        own.add(edge(
                                trigger,
                                selection,
                                new Microstep(chart, activeStates, from, active).take(trigger, selection),
                                shared));
                    }
                }
            });
            chargeForTimers(own);
            edges.add(List.copyOf(own));
        }
    }

    /**
     * Charges for the later checks, which compare each timer with the configuration's other edges to see whether the
     * timer can ever fire.
     */
    private void chargeForTimers(List<ConfigurationEdge> own) {
        for (ConfigurationEdge edge : own) {
            budget.charge(chart.schedule().is(InternalTrigger.Kind.TIMER, edge.trigger()) ? own.size() : 0);
        }
    }

    /** Returns, for each trigger in ascending order, the list of candidates of each active leaf that has any. */
    private Map<Integer, List<List<Candidate>>> chains(Configuration from) {
        Map<Integer, List<List<Candidate>>> chains = new TreeMap<>();
        for (int leaf : from.states()) {
            Map<Integer, List<Candidate>> tried =
                    from.isSingle() ? candidates.triedBy(leaf) : triedByLeaf.computeIfAbsent(leaf, candidates::triedBy);
            tried.forEach((trigger, chain) -> {
                budget.charge(chain.size());
                chains.computeIfAbsent(trigger, key -> new ArrayList<>(1)).add(chain);
            });
        }
        chains.keySet()
                .removeIf(trigger -> chart.schedule().is(InternalTrigger.Kind.COMPLETION, trigger)
                        && !tree.isComplete(
                                chart.schedule().internalTrigger(trigger).state(),
                                state -> tree.isActive(state, from.states())));
        return chains;
    }

    private List<Selection> selections(Configuration from, int trigger, List<List<Candidate>> chains) {
        if (chart.definition().nondeterministic() || trigger == ResolvedTransition.EPSILON) {
            return NondeterministicChoices.selections(
                    trigger,
                    chains.get(0),
                    candidates
                            .named()
                            .get(from.first())
                            .getOrDefault(trigger, List.of())
                            .size());
        }
        return selector.selections(
                from, trigger, chains, trigger >= 0 && !chart.schedule().isInternal(trigger));
    }

    private ConfigurationEdge edge(
            int trigger, Selection selection, Microstep.Result step, Map<String, SharedGuard> shared) {
        budget.addEdge();
        budget.charge(
                step.target().states().size() * (1L + step.target().history().size())
                        + step.operations().size());
        return new ConfigurationEdge(
                trigger,
                selection.rank(),
                labels.computeIfAbsent(new Label(selection.guards(), step.operations()), fresh -> {
                    budget.addLabel(fresh);
                    return fresh;
                }),
                numberOf(liveHistory.trim(step.target())),
                tree.isFlat()
                        ? step.transitionSet().withSharedGuards(shared)
                        : transitionSets.computeIfAbsent(step.transitionSet().withSharedGuards(shared), fresh -> {
                            budget.chargeForMemory(
                                    fresh.taken().size() + fresh.owners().size());
                            return fresh;
                        }));
    }
}
