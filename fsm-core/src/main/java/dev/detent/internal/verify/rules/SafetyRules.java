package dev.detent.internal.verify.rules;

import static java.util.stream.Collectors.joining;

import dev.detent.Limit;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.proof.AbstractValuation;
import dev.detent.internal.verify.proof.ControlGraph;
import dev.detent.internal.verify.proof.HornSolver;
import dev.detent.internal.verify.proof.ProofState;
import dev.detent.internal.verify.proof.RefinementLoop;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.TableSlice;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides the rules that a single run can break. The cheap ways come first: a proof that tracks few fields, and a short
 * search for a counterexample. The solver is asked only if both fail.
 */
record SafetyRules(Table table, CheckedRule rule, Limits limits, Counterexamples counterexamples) {
    /** The first search for a counterexample gets this part of the limit on work. */
    private static final int SHARE_OF_FIRST_SEARCH = 20;

    Decision decide() {
        if (table.rows().stream().anyMatch(Row::partial)) {
            // A table of only some runs can refute a rule, but cannot prove it.
            return counterexamples.search(table, Map.of(), limits.dividedBy(SHARE_OF_FIRST_SEARCH))
                    ? Decision.VIOLATED
                    : Decision.TOO_LARGE;
        }
        RefinementLoop proofs = new RefinementLoop(table, rule, limits);
        ChoiceEnumerator budget = proofs.budget();
        RefinementLoop.Result refined = proofs.refine(Set.of(), tracked -> ProofState.BEFORE_START, budget);
        if (refined.isProven()) {
            return Decision.PROVEN_BY_SEARCH;
        }
        Table slice = TableSlice.of(table, rule.conditions(), proofs.monitor::isNamedBy);
        Limits small = limits.dividedBy(SHARE_OF_FIRST_SEARCH);
        if (counterexamples.search(slice, Map.of(), small)) {
            return Decision.VIOLATED;
        }
        RefinementLoop.Result widest = proofs.searchTracking(
                FieldUsage.ofControlFlow(slice, rule.conditions()).readFields(), budget);
        if (widest.isProven()) {
            return Decision.PROVEN_BY_SEARCH;
        }
        HornSolver.Answer answer = solve(proofs);
        if (answer.isProven()) {
            return Decision.PROVEN;
        }
        // A pattern can match an event that it does not name, so a run may need an event that the slice lacks.
        boolean isRefuted = (!answer.values().isEmpty() && counterexamples.search(slice, answer.values(), limits))
                || counterexamples.search(slice, Map.of(), limits)
                || (rule.test() instanceof CheckedRule.Matching
                        && !slice.equals(table)
                        && counterexamples.search(table, answer.values(), small));
        return isRefuted
                ? Decision.VIOLATED
                : unproven(widest.violationAssumptions().or(refined::violationAssumptions), answer);
    }

    private HornSolver.Answer solve(RefinementLoop proofs) {
        ControlGraph graph = new ControlGraph(table, proofs.monitor, proofs.uses, ControlGraph.budget(limits));
        return graph.isComplete()
                ? HornSolver.find().solve(graph, rule.given(), limits.get(Limit.WORK))
                : HornSolver.Answer.none("the workflow is too large for the solver");
    }

    private static Decision unproven(Optional<AbstractValuation.Assumptions> doubt, HornSolver.Answer answer) {
        if (doubt.isEmpty()) {
            return Decision.TOO_LARGE;
        }
        Set<String> assumed = doubt.get().assumed();
        return Decision.unproven((assumed.isEmpty()
                        ? "no run that breaks it could be replayed"
                        : "the proof does not track "
                                + assumed.stream().limit(4).collect(joining(", or ")))
                + answer.obstacle().map(obstacle -> "; " + obstacle).orElse(""));
    }
}
