package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.Label;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Ranks the candidates of a nondeterministic workflow: those that name the state go together, then those from "*". */
final class NondeterministicChoices {
    private NondeterministicChoices() {}

    /** Leaves out a turn that cannot be reached: after one without a guard, or with a guard that has failed. */
    static List<Selection> choices(int trigger, List<Candidate> tried, int named) {
        List<List<Candidate>> turns = trigger == ResolvedTransition.EPSILON
                ? List.of(tried)
                : List.of(tried.subList(0, named), tried.subList(named, tried.size()));
        List<Selection> choices = new ArrayList<>();
        Set<GuardSemantics.Denotation> failed = new HashSet<>();
        for (List<Candidate> turn : turns) {
            Label first = turn.isEmpty() ? null : turn.get(0).link().label(trigger);
            if (first == null || (first.isGuarded() && failed.contains(first.meaning()))) {
                continue;
            }
            for (Candidate candidate : turn) {
                Label label = candidate.link().label(trigger);
                choices.add(new Selection(
                        failed.size(), label.guards(), label.isGuarded() ? candidate : null, List.of(candidate)));
            }
            if (!first.isGuarded()) {
                break;
            }
            failed.add(first.meaning());
        }
        return choices;
    }
}
