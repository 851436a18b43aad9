package dev.detent.internal.compile.flatten;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.expr.logic.CaseSets;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.Clause;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out, at compile time, every selection of transitions that the guards can make for one trigger.
 *
 * <p>The guards form a decision tree: each active leaf in turn tries its candidates until a guard is true. The
 * selections are listed with the answer "true" first, so the first selection whose guards are all true is the one that
 * is taken. The tree does not branch on a guard whose answer follows from the configuration or from earlier answers.
 */
final class TransitionSelector {
    /**
     * The greatest depth of the decision tree. Each decision about doubles the number of selections, so no workflow
     * within the limits comes near this depth.
     */
    private static final int MAX_DECISIONS = 64;

    private final StateHierarchy tree;
    private final ActiveStates activeStates;
    private final CaseSets cases;
    private final FlatteningBudget budget;

    private final Map<GuardSemantics.Denotation, Boolean> answered = new HashMap<>();
    private List<Selection> selections = List.of();
    private List<List<Candidate>> chains = List.of();
    private List<Integer> leaves = List.of();
    private int trigger;

    TransitionSelector(Chart chart, ActiveStates activeStates, FlatteningBudget budget) {
        this.tree = chart.hierarchy();
        this.activeStates = activeStates;
        this.cases = chart.labelChecker().guardSemantics().cases();
        this.budget = budget;
    }

    /**
     * Returns the possible selections for a trigger in a configuration, in order of rank.
     *
     * @param tried the candidates of each active leaf that has any
     */
    List<Selection> selections(
            Configuration configuration, int forTrigger, List<List<Candidate>> tried, boolean canBeRefused) {
        selections = new ArrayList<>();
        chains = tried;
        leaves = configuration.states();
        trigger = forTrigger;
        answered.clear();
        decide(0, new Selection(0, List.of(), null, List.of()), CaseSets.ALL);
        if (!canBeRefused
                || (!selections.isEmpty()
                        && selections.get(selections.size() - 1).guards().isEmpty())) {
            selections.removeIf(selection -> selection.selected().isEmpty());
        }
        for (int rank = 1; rank < selections.size(); rank++) {
            Selection selection = selections.get(rank);
            selections.set(rank, new Selection(rank, selection.guards(), selection.guarded(), selection.selected()));
        }
        return selections;
    }

    /**
     * Adds the selections of one subtree of the decision tree. The answer "false" is followed in a loop and "true" by
     * recursion, so a long list of guards for one leaf does not deepen the stack.
     */
    private void decide(int firstChain, Selection soFar, int startingCases) {
        budget.requireRoomForEdges(soFar.guards().size() > MAX_DECISIONS ? Long.MAX_VALUE : selections.size());
        budget.chargeForMemory(soFar.guards().size() + soFar.selected().size());
        List<Candidate> selected = new ArrayList<>(soFar.selected());
        List<GuardSemantics.Denotation> asked = new ArrayList<>();
        int open = startingCases;
        for (int chain = firstChain; chain < chains.size(); chain++) {
            for (Candidate candidate : chains.get(chain)) {
                budget.charge(1);
                Condition written = candidate.transition().label(trigger).guard();
                Condition guard = written == null
                        ? null
                        : activeStates.substitute(written, state -> tree.isActive(state, leaves));
                Boolean answer = guard == null
                        ? Boolean.TRUE
                        : answerOf(guard, !tree.isFlat() || activeStates.occursIn(requireNonNull(written)), open);
                if (guard == null || Boolean.TRUE.equals(answer)) {
                    selected.add(candidate);
                    break;
                }
                if (answer == null) {
                    answered.put(guard.meaning(), true);
                    decide(
                            chain + 1,
                            new Selection(0, plus(soFar.guards(), guard), candidate, plus(selected, candidate)),
                            narrow(open, guard, true));
                    answered.put(guard.meaning(), false);
                    asked.add(guard.meaning());
                    open = narrow(open, guard, false);
                } else if (soFar.guards().isEmpty() && (!answered.containsKey(guard.meaning()) || mayExplain(guard))) {
                    selections.add(new Selection(0, List.of(guard.asAlwaysFalse()), candidate, List.of()));
                }
            }
        }
        asked.forEach(answered::remove);
        if (!selected.isEmpty()) {
            selections.add(new Selection(
                    0,
                    soFar.guards(),
                    soFar.guarded(),
                    selected.size() == 1
                            ? selected
                            : selected.stream().distinct().toList()));
        }
    }

    /** Returns whether a guard that is known to be false has a reason which no earlier edge gives. */
    private boolean mayExplain(Condition guard) {
        return guard.clauses().stream().anyMatch(Clause::hasReason)
                && selections.stream()
                        .noneMatch(earlier -> earlier.guards().size() == 1
                                && earlier.guards().get(0).clauses().equals(guard.clauses()));
    }

    /** Returns the guard's answer if it is already known or can be deduced, or null if the guard must be evaluated. */
    private @Nullable Boolean answerOf(Condition guard, boolean mayDeduce, int open) {
        Boolean known = answered.get(guard.meaning());
        if (known != null || !mayDeduce) {
            return known;
        }
        if (cases.where(open, guard.meaning(), true) == CaseSets.NONE) {
            return false;
        }
        return cases.where(open, guard.meaning(), false) == CaseSets.NONE ? Boolean.TRUE : null;
    }

    /**
     * Returns the cases of {@code open} in which the guard has the given answer. A flat workflow's cases are not
     * narrowed: guards that exclude each other were checked as written, and each stays as it is.
     */
    private int narrow(int open, Condition guard, boolean answer) {
        return tree.isFlat() ? open : cases.where(open, guard.meaning(), answer);
    }

    private static <T> List<T> plus(List<T> list, T item) {
        List<T> longer = new ArrayList<>(list);
        longer.add(item);
        return List.copyOf(longer);
    }
}
