package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.EvaluationException;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.table.Clause;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Explains a refusal whose reason depends on values: a guard has several conditions, or a reason shows a field. The
 * conditions are evaluated again, with the answers that Java gave to the selection, so an event that is applied pays
 * nothing for its reasons.
 */
final class ComputedRefusal<S, E, C> {

    private final IdentityHashMap<Clause, Evaluator.Test> conditions = new IdentityHashMap<>();
    private final IdentityHashMap<Clause, List<Evaluator.Value>> reasonValues = new IdentityHashMap<>();

    ComputedRefusal(List<Edge> edges, Function<Edge, Evaluator> evaluators) {
        for (Edge edge : edges) {
            Evaluator evaluator = evaluators.apply(edge);
            for (Clause clause : edge.label().guards().stream()
                    .flatMap(guard -> guard.clauses().stream())
                    .toList()) {
                conditions.put(clause, evaluator.test(clause.condition()));
                reasonValues.put(clause, Lists.map(clause.reasonValues(), evaluator::value));
            }
        }
    }

    /**
     * Returns the refusal, given that every guard has just been false in this environment.
     *
     * @param asking is told of the microstep whose guard is about to be evaluated
     */
    RefusedStep<S, E> explain(
            InstanceState<S, E, C> instance,
            LinkedMicrostep<S, E, C> first,
            Environment environment,
            Consumer<LinkedMicrostep<S, E, C>> asking) {
        List<LinkedMicrostep<S, E, C>> chain = instance.linkedRow().alternatives(first);
        List<Condition> guards = Lists.map(
                chain, microstep -> requireNonNull(microstep.edge.label().guard()));
        Clause refusing = Condition.refusingClause(guards, (position, clause) -> {
            asking.accept(chain.get(position));
            try {
                return requireNonNull(conditions.get(clause)).evaluate(environment);
            } catch (Exception cause) {
                throw StepFailures.ofGuard(instance, chain.get(position), cause);
            }
        });
        String reason = refusing.reason(index -> {
            try {
                return requireNonNull(reasonValues.get(refusing)).get(index).evaluate(environment);
            } catch (Exception failure) {
                throw new EvaluationException(String.valueOf(failure));
            }
        });
        return new RefusedStep<>(
                instance.linkedRow(), requireNonNull(first.outcome.event()), Outcome.Why.GUARD, refusing, reason);
    }
}
