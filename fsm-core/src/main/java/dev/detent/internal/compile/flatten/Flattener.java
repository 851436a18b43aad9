package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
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
import java.util.TreeMap;
import java.util.function.BiPredicate;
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
    private final Limits limits;
    private final FlatteningBudget budget;
    private final ActiveStates activeStates;
    private final TransitionSelector selector;
    private final LiveHistory liveHistory;
    private final SharedGuards sharedGuards;

    private final DenseNumbering<Configuration> configurations = new DenseNumbering<>();
    private final List<List<ConfigurationEdge>> edges = new ArrayList<>();
    private final BitSet seenStates = new BitSet();
    private final BitSet partial = new BitSet();
    private final Map<Integer, Map<Integer, List<Candidate>>> triedByLeaf = new HashMap<>();

    // Equal labels and equal transition sets are shared. This saves memory when a transition has many sources, or
    // applies in many configurations.
    private final Map<Label, Label> labels = new HashMap<>();
    private final Map<TransitionSet, TransitionSet> transitionSets = new HashMap<>();

    private final BiPredicate<Configuration, Integer> isFollowed;

    /** The number of configurations that there were when all of them last had their edges. */
    private int complete;

    private Flattener(CandidateTransitions candidates, Limits limits, BiPredicate<Configuration, Integer> isFollowed) {
        this.isFollowed = isFollowed;
        this.candidates = candidates;
        this.limits = limits;
        chart = candidates.chart();
        tree = chart.hierarchy();
        budget = new FlatteningBudget(limits);
        activeStates = new ActiveStates(chart.labelChecker(), budget);
        selector = new TransitionSelector(chart, activeStates, budget);
        liveHistory = new LiveHistory(chart);
        sharedGuards = new SharedGuards(chart.labelChecker().guardSemantics().cases());
    }

    /**
     * Flattens a chart, and adds as many configurations of older versions as the limits allow.
     *
     * @throws TooLargeException if the limits do not allow the configurations that a run can reach
     */
    public static ConfigurationGraph flatten(CandidateTransitions candidates, Limits limits) {
        Flattener flattener = new Flattener(candidates, limits, (from, trigger) -> true);
        ConfigurationEdge start = flattener.exploreFromStart();
        try {
            flattener.addConfigurationsOfOlderVersions();
        } catch (TooLargeException refusal) {
            flattener.configurations.truncate(flattener.complete);
            flattener.edges.subList(flattener.complete, flattener.edges.size()).clear();
        }
        return flattener.graph(start);
    }

    /**
     * Flattens a chart with every configuration that a stored instance can be in.
     *
     * @throws TooLargeException if the limits do not allow them all
     */
    public static ConfigurationGraph flattenWhole(CandidateTransitions candidates, Limits limits) {
        Flattener flattener = new Flattener(candidates, limits, (from, trigger) -> true);
        ConfigurationEdge start = flattener.exploreFromStart();
        flattener.addConfigurationsOfOlderVersions();
        return flattener.graph(start);
    }

    /**
     * Flattens the part of a chart that is reached by following only some triggers from each configuration.
     *
     * @throws TooLargeException if the limits do not allow that part
     */
    public static ConfigurationGraph flattenAlong(
            CandidateTransitions candidates, Limits limits, BiPredicate<Configuration, Integer> isFollowed) {
        Flattener flattener = new Flattener(candidates, limits, isFollowed);
        return flattener.graph(flattener.exploreFromStart());
    }

    private ConfigurationGraph graph(ConfigurationEdge start) {
        return new ConfigurationGraph(chart, configurations.values(), start, edges, partial);
    }

    private ConfigurationEdge exploreFromStart() {

        if (tree.isFlat()) {
            IntStream.range(0, chart.states().size()).forEach(state -> numberOf(Configuration.of(state)));
        }
        Microstep.Result entry = enter(tree.start());
        ConfigurationEdge start = new ConfigurationEdge(
                Edge.ALWAYS, 0, new Label(List.of(), entry.operations()), numberOf(entry.target()), TransitionSet.NONE);
        explore();
        return start;
    }

    /**
     * Adds the configurations that only an older version could have stored. A stored instance may be in a state that
     * nothing leads to any more or, after version 1, in a combination of states and history that no run of this version
     * reaches.
     */
    private void addConfigurationsOfOlderVersions() {
        for (int state = 0; state < chart.states().size(); state++) {
            if (!seenStates.get(state) && !tree.isHistory(state)) {
                numberOf(enter(List.of(state)).target());
                explore();
            }
        }
        if (!tree.hasRegionsOrHistory() || chart.definition().version() == 1) {
            return;
        }
        for (Configuration legal : LegalConfigurations.of(tree, liveHistory, limits)) {
            numberOf(legal);
            explore();
        }
        for (int number = 0; number < configurations.size(); number++) {
            Configuration full = configurations.value(number);
            full.history().forEach(lost -> numberOf(full.withHistoryOf(history -> history != lost.historyState())));
            explore();
        }
    }

    private Microstep.Result enter(List<Integer> targets) {
        return new Microstep(chart, activeStates::substitute, NOTHING, List.of()).enter(targets);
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
                                new Microstep(chart, activeStates::substitute, from, active).take(trigger, selection),
                                shared));
                    }
                }
            });
            chargeForTimers(own);
            edges.add(List.copyOf(own));
        }
        complete = edges.size();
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
        partial.set(edges.size(), chains.keySet().removeIf(trigger -> !isFollowed.test(from, trigger)));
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
