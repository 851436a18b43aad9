package dev.detent.internal.compile.flatten;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.expr.logic.CaseSets;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out, ahead of time, every way in which the guards can select transitions for one trigger.
 *
 * <p>The guards form a decision tree: each leaf in turn tries its candidates until one holds. The choices are listed
 * with the answer "yes" first, so the first choice whose guards all hold is the one selected. A guard whose answer
 * follows from the configuration, or from earlier answers, is no decision.
 */
final class TransitionSelector {
    /** Each decision about doubles the choices, so no workflow within the limits comes near this. */
    private static final int MAX_DECISIONS = 64;

    private final StateHierarchy tree;
    private final ActiveStates activity;
    private final CaseSets cases;
    private final FlatteningBudget allowance;

    private final Map<GuardSemantics.Denotation, Boolean> answered = new HashMap<>();
    private List<Selection> choices = List.of();
    private List<List<Candidate>> chains = List.of();
    private List<Integer> leaves = List.of();
    private int trigger;

    TransitionSelector(Chart chart, ActiveStates activity, FlatteningBudget allowance) {
        this.tree = chart.tree();
        this.activity = activity;
        this.cases = chart.typing().meanings().cases();
        this.allowance = allowance;
    }

    /** @param tried the candidates of each leaf that has any */
    List<Selection> choices(
            Configuration configuration, int forTrigger, List<List<Candidate>> tried, boolean canBeRefused) {
        choices = new ArrayList<>();
        chains = tried;
        leaves = configuration.states();
        trigger = forTrigger;
        answered.clear();
        decide(0, new Selection(0, List.of(), null, List.of()), CaseSets.ALL);
        if (!canBeRefused
                || (!choices.isEmpty()
                        && choices.get(choices.size() - 1).guards().isEmpty())) {
            choices.removeIf(choice -> choice.selected().isEmpty());
        }
        for (int rank = 1; rank < choices.size(); rank++) {
            Selection choice = choices.get(rank);
            choices.set(rank, new Selection(rank, choice.guards(), choice.guarded(), choice.selected()));
        }
        return choices;
    }

    /** Follows the answer "no" in a loop and "yes" by recursion, so a long list of guards takes no stack. */
    private void decide(int firstChain, Selection soFar, int startingCases) {
        allowance.requireChoices(soFar.guards().size() > MAX_DECISIONS ? Long.MAX_VALUE : choices.size());
        allowance.keep(soFar.guards().size() + soFar.selected().size());
        List<Candidate> selected = new ArrayList<>(soFar.selected());
        List<GuardSemantics.Denotation> asked = new ArrayList<>();
        int open = startingCases;
        for (int chain = firstChain; chain < chains.size(); chain++) {
            for (Candidate candidate : chains.get(chain)) {
                allowance.charge(1);
                Condition written = candidate.link().label(trigger).guard();
                Condition guard =
                        written == null ? null : activity.settle(written, state -> tree.isActive(state, leaves));
                Boolean answer = guard == null
                        ? Boolean.TRUE
                        : answerOf(guard, !tree.isFlat() || activity.isIn(requireNonNull(written)), open);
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
                } else if (soFar.guards().isEmpty() && !answered.containsKey(guard.meaning())) {
                    choices.add(new Selection(0, List.of(guard.refuted()), candidate, List.of()));
                }
            }
        }
        asked.forEach(answered::remove);
        if (!selected.isEmpty()) {
            choices.add(new Selection(
                    0,
                    soFar.guards(),
                    soFar.guarded(),
                    selected.size() == 1
                            ? selected
                            : selected.stream().distinct().toList()));
        }
    }

    /** Null if the guard must be asked. */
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

    /** In a flat workflow, guards that exclude each other were checked as written, and each stays as it is. */
    private int narrow(int open, Condition guard, boolean holds) {
        return tree.isFlat() ? open : cases.where(open, guard.meaning(), holds);
    }

    private static <T> List<T> plus(List<T> list, T item) {
        List<T> longer = new ArrayList<>(list);
        longer.add(item);
        return List.copyOf(longer);
    }
}
