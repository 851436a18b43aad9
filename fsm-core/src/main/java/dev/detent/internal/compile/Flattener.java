package dev.detent.internal.compile;

import dev.detent.internal.compile.Candidates.Candidate;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Hierarchy;
import dev.detent.internal.table.Hops;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.SharedGuard;
import dev.detent.internal.table.Signal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the configurations, and gives each its branches, labelled with all that taking them does. In a flat workflow
 * each state is a configuration, with the same number.
 */
final class Flattener {
    private static final Configuration NOTHING = Configuration.of();

    private final Chart chart;
    private final Hierarchy tree;
    private final Candidates candidates;
    private final Allowance allowance;
    private final ActiveStates activity;
    private final Selector selector;
    private final LiveHistory liveHistory;
    private final SharedGuards sharedGuards;

    private final Numberer<Configuration> configurations = new Numberer<>();
    private final List<List<Branch>> branches = new ArrayList<>();
    private final BitSet seenStates = new BitSet();
    private final Map<Integer, Map<Integer, List<Candidate>>> triedByLeaf = new HashMap<>();

    // Equal ones are shared, which keeps a transition with many sources, or in many configurations, small.
    private final Map<Label, Label> labels = new HashMap<>();
    private final Map<Hops, Hops> hops = new HashMap<>();

    private Flattener(Candidates candidates, Limits limits) {
        this.candidates = candidates;
        chart = candidates.chart();
        tree = chart.tree();
        allowance = new Allowance(limits);
        activity = new ActiveStates(chart.typing(), allowance);
        selector = new Selector(chart, activity, allowance);
        liveHistory = new LiveHistory(chart);
        sharedGuards = new SharedGuards(chart.typing().meanings().cases());
    }

    static Optional<Flat> flatten(Candidates candidates, Limits limits, Findings findings) {
        try {
            return Optional.of(new Flattener(candidates, limits).flatten());
        } catch (TooLargeException e) {
            e.report(limits, candidates.chart().definition().name().place(), findings);
            return Optional.empty();
        }
    }

    private Flat flatten() {
        if (tree.isFlat()) {
            IntStream.range(0, chart.states().size()).forEach(state -> numberOf(Configuration.of(state)));
        }
        Microstep.Result entry = enter(tree.start());
        Branch start = new Branch(
                Edge.ALWAYS, 0, new Label(List.of(), entry.operations()), numberOf(entry.target()), Hops.NONE);
        explore();
        addWhatOlderVersionsStored();
        return new Flat(chart, configurations.values(), start, branches);
    }

    /**
     * Stored instances may be in a state that nothing leads to any more, or, after version 1, in a combination of
     * states and history that no run of this version gives. Such configurations are added as far as the limits allow:
     * they must not keep a workflow from loading.
     */
    private void addWhatOlderVersionsStored() {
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
                full.history().forEach(lost -> numberOf(full.keeping(history -> history != lost.historyState())));
                explore();
                kept = configurations.size();
            }
        } catch (TooLargeException e) {
            configurations.truncate(kept);
            branches.subList(kept, branches.size()).clear();
        }
    }

    private Microstep.Result enter(List<Integer> targets) {
        return new Microstep(chart, activity, NOTHING, List.of()).enter(targets);
    }

    private int numberOf(Configuration configuration) {
        int known = configurations.size();
        int number = configurations.numberOf(configuration);
        if (number == known) {
            allowance.addConfiguration(configuration, known + 1);
        }
        return number;
    }

    private void explore() {
        while (branches.size() < configurations.size()) {
            Configuration from = configurations.value(branches.size());
            List<Integer> active = tree.active(from.states());
            active.forEach(seenStates::set);
            allowance.charge(active.size());
            List<Branch> own = new ArrayList<>();
            chains(from).forEach((trigger, chains) -> {
                Map<String, SharedGuard> shared = sharedGuards.among(chains, trigger);
                for (Choice choice : choices(from, trigger, chains)) {
                    if (!choice.leadsAstray()) {
                        own.add(branch(
                                trigger,
                                choice,
                                new Microstep(chart, activity, from, active).take(trigger, choice),
                                shared));
                    }
                }
            });
            chargeForTimers(own);
            branches.add(List.copyOf(own));
        }
    }

    /** The checks hold each timer against the other branches, to see whether it can ever fire. */
    private void chargeForTimers(List<Branch> own) {
        for (Branch branch : own) {
            allowance.charge(chart.schedule().is(Signal.Kind.TIMER, branch.trigger()) ? own.size() : 0);
        }
    }

    /** By ascending trigger, the candidates of each leaf that has any. */
    private Map<Integer, List<List<Candidate>>> chains(Configuration from) {
        Map<Integer, List<List<Candidate>>> chains = new TreeMap<>();
        for (int leaf : from.states()) {
            Map<Integer, List<Candidate>> tried =
                    from.isSingle() ? candidates.triedBy(leaf) : triedByLeaf.computeIfAbsent(leaf, candidates::triedBy);
            tried.forEach((trigger, chain) -> {
                allowance.charge(chain.size());
                chains.computeIfAbsent(trigger, key -> new ArrayList<>(1)).add(chain);
            });
        }
        chains.keySet()
                .removeIf(trigger -> chart.schedule().is(Signal.Kind.COMPLETION, trigger)
                        && !tree.isComplete(
                                chart.schedule().signal(trigger).state(),
                                state -> tree.isActive(state, from.states())));
        return chains;
    }

    private List<Choice> choices(Configuration from, int trigger, List<List<Candidate>> chains) {
        if (chart.definition().nondeterministic() || trigger == Link.EPSILON) {
            return Turns.choices(
                    trigger,
                    chains.get(0),
                    candidates
                            .named()
                            .get(from.first())
                            .getOrDefault(trigger, List.of())
                            .size());
        }
        return selector.choices(
                from, trigger, chains, trigger >= 0 && !chart.schedule().isSignal(trigger));
    }

    private Branch branch(int trigger, Choice choice, Microstep.Result step, Map<String, SharedGuard> shared) {
        allowance.addBranch();
        allowance.charge(
                step.target().states().size() * (1L + step.target().history().size())
                        + step.operations().size());
        return new Branch(
                trigger,
                choice.rank(),
                labels.computeIfAbsent(new Label(choice.guards(), step.operations()), fresh -> {
                    allowance.addLabel(fresh);
                    return fresh;
                }),
                numberOf(liveHistory.trim(step.target())),
                tree.isFlat()
                        ? step.hops().withSharedGuards(shared)
                        : hops.computeIfAbsent(step.hops().withSharedGuards(shared), fresh -> {
                            allowance.keep(fresh.taken().size() + fresh.owners().size());
                            return fresh;
                        }));
    }
}
