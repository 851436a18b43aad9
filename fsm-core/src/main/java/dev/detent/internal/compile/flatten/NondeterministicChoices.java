package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.Label;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Ranks the candidates of a nondeterministic workflow. The transitions that name the state as a source are followed
 * together, and the transitions from {@code "*"} form the next rank.
 */
final class NondeterministicChoices {
    private NondeterministicChoices() {}

    /**
     * Returns a selection for each candidate. A rank is left out if it cannot be reached: if it follows a rank without
     * a guard, or if its guard means the same as one that was already false.
     *
     * @param named how many candidates at the start of {@code tried} name the state as a source
     */
    static List<Selection> selections(int trigger, List<Candidate> tried, int named) {
        List<List<Candidate>> ranks = trigger == ResolvedTransition.EPSILON
                ? List.of(tried)
                : List.of(tried.subList(0, named), tried.subList(named, tried.size()));
        List<Selection> selections = new ArrayList<>();
        Set<GuardSemantics.Denotation> failed = new HashSet<>();
        for (List<Candidate> rank : ranks) {
            Label first = rank.isEmpty() ? null : rank.get(0).transition().label(trigger);
            if (first == null || (first.isGuarded() && failed.contains(first.meaning()))) {
                continue;
            }
            for (Candidate candidate : rank) {
                Label label = candidate.transition().label(trigger);
                selections.add(new Selection(
                        failed.size(), label.guards(), label.isGuarded() ? candidate : null, List.of(candidate)));
            }
            if (!first.isGuarded()) {
                break;
            }
            failed.add(first.meaning());
        }
        return selections;
    }
}
