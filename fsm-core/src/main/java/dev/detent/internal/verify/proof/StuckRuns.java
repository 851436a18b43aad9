package dev.detent.internal.verify.proof;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.GoalMonitor;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.ReplayedRun;
import dev.detent.internal.verify.search.Replays;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.SearchStep;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds real runs after which a goal is out of reach. A search lists the instances from which it has not found the
 * goal. Each is replayed, and is reported only if the search has missed nothing after it, or a proof from its data
 * agrees.
 */
public final class StuckRuns {
    /** How many rows are compared to find those in which runs end up. */
    private static final int MAX_RANKED_ROWS = 200;

    private static final int MAX_TRIES_IN_A_ROW = 3;

    /**
     * The result of a search.
     *
     * @param runs a run for each place in which instances end up
     * @param isExhaustive whether no other run gets stuck
     * @param hasDoubts whether the budget ran out, or an instance may be stuck that could not be confirmed
     */
    public record Result(List<ReplayedRun> runs, boolean isExhaustive, boolean hasDoubts) {}

    private final Table table;
    private final GoalMonitor goal;
    private final LazyValuation.SearchParameters terms;
    private final RunSearch search;
    private final Nfa.Builder graph = Nfa.builder();
    private final List<RunSearch.Arc> arcs = new ArrayList<>();

    /** The nodes that have all their arcs, which are those below this number. */
    private int expanded;

    /**
     * Prepares a search.
     *
     * @param isExcused tests whether a stimulus counts as reaching the goal, because another finding covers its outcome
     */
    public StuckRuns(
            Table table,
            GoalMonitor goal,
            @Nullable Expr given,
            LazyValuation.SearchParameters terms,
            Predicate<SearchStep> isExcused) {
        this.table = table;
        this.goal = goal;
        this.terms = terms;
        // Parked work can be retried, so an instance is no worse off with it than it was before the failure.
        search = new RunSearch(
                List.of(table),
                terms,
                given,
                (monitorState, steps, atStart) -> isExcused.test(steps.get(0))
                        ? RuleMonitor.BROKEN
                        : steps.get(0).hasParked()
                                        && steps.get(0).observation().steps().isEmpty()
                                ? RuleMonitor.SAFE
                                : goal.after(
                                        monitorState, steps.get(0).observation().steps()));
    }

    public Result find(Replays replays, Limits limits) {
        while (search.hasMore()) {
            arcs.addAll(search.expand());
            expanded += terms.choices().isSpent() ? 0 : 1;
        }
        graph.addStates(search.nodes());
        BitSet reaching = new BitSet();
        for (RunSearch.Arc arc : arcs) {
            if (arc.to() == RunSearch.NO_NODE || goal.isMetBy(search.monitorStateOf(arc.from()), arc.steps())) {
                reaching.set(arc.from());
            } else {
                graph.epsilon(arc.from(), arc.to());
            }
        }
        Nfa runs = graph.build();
        BitSet suspects = new BitSet();
        IntStream.range(1, search.nodes())
                .filter(node -> goal.isOpen(search.monitorStateOf(node), search.rowOf(node)))
                .forEach(suspects::set);
        IntStream.range(1, search.nodes())
                .filter(node -> table.row(search.rowOf(node)).partial())
                .forEach(reaching::set);
        suspects.andNot(Reachability.backward(runs, reaching));
        boolean isExhaustive = search.wasExhaustive() && suspects.isEmpty();
        List<ReplayedRun> confirmed = confirm(suspects, runs, replays, limits);
        return new Result(confirmed, isExhaustive, terms.choices().isSpent() || !suspects.isEmpty());
    }

    /** Returns the runs that are confirmed, and takes the suspects that those explain out of the set. */
    private List<ReplayedRun> confirm(BitSet suspects, Nfa runs, Replays replays, Limits limits) {
        BitSet unexplored = new BitSet();
        unexplored.set(expanded, search.nodes());
        BitSet mayGoOn = Reachability.backward(runs, unexplored);
        BitSet mayLeaveTable = rowsBeforePartialOnes();
        RefinementLoop proofs = new RefinementLoop(table, goal.negated(), null, terms.uses(), limits);
        ChoiceEnumerator budget = proofs.budget();
        List<ReplayedRun> confirmed = new ArrayList<>();
        Map<Integer, Integer> tries = new HashMap<>();
        int triesLeft = Replays.MAX_TRIES;
        for (int node : endsFirst(suspects)) {
            int row = search.rowOf(node);
            if (suspects.get(node) && tries.merge(row, 1, Integer::sum) <= MAX_TRIES_IN_A_ROW && triesLeft-- > 0) {
                boolean isCertain = search.missesNoArc() && !mayGoOn.get(node);
                replays.of(search.runTo(node), terms.candidateValues())
                        .filter(run -> endsIn(run, node)
                                && (isCertain || (!mayLeaveTable.get(row) && isOutOfReach(run, proofs, budget))))
                        .ifPresent(run -> {
                            confirmed.add(run);
                            BitSet inRow = new BitSet();
                            suspects.stream()
                                    .filter(other -> search.rowOf(other) == row)
                                    .forEach(inRow::set);
                            suspects.andNot(Reachability.backward(runs, Reachability.forward(runs, inRow)));
                        });
            }
        }
        return confirmed;
    }

    /**
     * Returns the rows from which a path leads to a row that lacks edges, so that the table cannot prove an instance
     * stuck.
     */
    private BitSet rowsBeforePartialOnes() {
        Nfa.Builder paths = Nfa.builder();
        paths.addStates(table.rows().size());
        BitSet partial = new BitSet();
        for (int row = 0; row < table.rows().size(); row++) {
            partial.set(row, table.row(row).partial());
            for (Edge edge : table.row(row).edges()) {
                paths.epsilon(row, edge.target());
            }
        }
        return Reachability.backward(paths.build(), partial);
    }

    /**
     * Returns the suspects, beginning with those whose rows lead to the fewest others, since that is where runs end up.
     */
    private List<Integer> endsFirst(BitSet suspects) {
        Nfa.Builder rows = Nfa.builder();
        rows.addStates(table.rows().size());
        arcs.stream()
                .filter(arc -> suspects.get(arc.from()))
                .forEach(arc -> rows.epsilon(search.rowOf(arc.from()), search.rowOf(arc.to())));
        Nfa moves = rows.build();
        Map<Integer, Integer> reach = suspects.stream()
                .map(search::rowOf)
                .distinct()
                .limit(MAX_RANKED_ROWS)
                .boxed()
                .collect(Collectors.toMap(row -> row, row -> {
                    BitSet first = new BitSet();
                    first.set(row);
                    return Reachability.forward(moves, first).cardinality();
                }));
        return suspects.stream()
                .boxed()
                .sorted(Comparator.comparing((Integer node) -> node >= expanded)
                        .thenComparing(node -> reach.getOrDefault(search.rowOf(node), Integer.MAX_VALUE)))
                .toList();
    }

    /** Returns whether the replay has taken the very steps that the search took to the node. */
    private boolean endsIn(ReplayedRun run, int node) {
        return run.records().stream().allMatch(own -> own.observation().isAccepted())
                && run.steps()
                        .equals(search.runTo(node).stream()
                                .flatMap(arc -> arc.steps().stream())
                                .toList());
    }

    private boolean isOutOfReach(ReplayedRun run, RefinementLoop proofs, ChoiceEnumerator budget) {
        InstanceData data = new InstanceData(run.last().data());
        int monitorState = goal.after(RuleMonitor.START, run.steps());
        Set<Integer> spent = run.last().pendingWork().spentTriggers(table.schedule());
        return proofs.refine(
                        Set.of(),
                        fields -> new ProofState(
                                run.last().observation().row(), null, spent, data.facts(fields), monitorState),
                        budget)
                .isProven();
    }
}
