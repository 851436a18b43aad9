package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.logic.GuardSemantics;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A guard that has been type-checked.
 *
 * @param expression the conjunction of the clauses
 * @param clauses the conditions that were written, of which the first false one explains a refusal
 */
public record Condition(
        Expr expression, GuardSemantics.Denotation meaning, ParsedExpression written, List<Clause> clauses) {
    /** A key that is equal for guards that behave alike. The clauses count only if they decide the reason. */
    public record Behaviour(
            GuardSemantics.Denotation meaning, @Nullable String reason, List<Clause.Behaviour> clauses) {}

    public static Condition of(List<Clause> clauses, GuardSemantics semantics) {
        Expr expression = clauses.size() == 1
                ? clauses.get(0).condition()
                : new Expr.Apply(Type.BOOL, Expr.Operator.AND, Lists.map(clauses, Clause::condition));
        return new Condition(
                expression,
                semantics.of(expression),
                ParsedExpression.allOf(
                        Lists.map(clauses, clause -> clause.written().condition())),
                clauses);
    }

    /**
     * Returns the clause that explains why all these guards are false: the first false one that has a reason, or else
     * the first false one. Of each guard, only the first false clause counts.
     *
     * @param isTrue evaluates a clause of the guard at a position. It is not asked about a guard's last clause
     */
    public static Clause refusingClause(List<Condition> guards, BiPredicate<Integer, Clause> isTrue) {
        Clause first = null;
        for (int position = 0; position < guards.size(); position++) {
            List<Clause> clauses = guards.get(position).clauses();
            int index = 0;
            while (index < clauses.size() - 1 && isTrue.test(position, clauses.get(index))) {
                index++;
            }
            if (clauses.get(index).hasReason()) {
                return clauses.get(index);
            }
            first = first == null ? clauses.get(index) : first;
        }
        return requireNonNull(first);
    }

    /** Returns whether the explanation of a refusal depends on values, and so cannot be prepared at load time. */
    public boolean hasComputedReason() {
        return clauses.size() > 1 || !clauses.get(0).reasonValues().isEmpty();
    }

    /** Returns the text that the caller receives if the guard refuses an event. Null if it is absent or is computed. */
    public @Nullable String reason() {
        ParsedTemplate reason = clauses.get(0).written().reason();
        return reason == null || hasComputedReason() ? null : reason.texts().get(0);
    }

    /** Returns the guard's expression, and those that are evaluated to explain a refusal. */
    public Stream<Expr> expressions() {
        return !hasComputedReason()
                ? Stream.of(expression)
                : Stream.concat(
                        Stream.of(expression),
                        clauses.stream()
                                .flatMap(clause ->
                                        Stream.concat(Stream.of(clause.condition()), clause.reasonValues().stream())));
    }

    public Behaviour behaviour() {
        return new Behaviour(
                meaning, reason(), hasComputedReason() ? Lists.map(clauses, Clause::behaviour) : List.of());
    }

    /**
     * Returns a copy of this guard whose expression is {@code false}. The copy is used where the guard is known to be
     * false, so that an event can be refused without evaluating the guard.
     */
    public Condition asAlwaysFalse() {
        return new Condition(new Expr.Literal(Type.BOOL, false), GuardSemantics.NEVER, written, clauses);
    }

    /**
     * Hashes only the meaning. The expression can be large, and a guard is hashed once for each source of its
     * transition.
     */
    @Override
    public int hashCode() {
        return meaning.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition condition
                && clauses.equals(condition.clauses)
                && expression.equals(condition.expression);
    }

    @Override
    public String toString() {
        return written.text();
    }
}
