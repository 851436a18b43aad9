package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Replaces calls of {@code active()} with constants. The active states of each row are known at compile time, so no
 * call of {@code active()} remains in a table.
 */
public final class ActiveStateSubstitution {
    private ActiveStateSubstitution() {}

    /** Returns the states that the expression passes to {@code active()}. */
    public static List<Integer> statesIn(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            List<Integer> states = new ArrayList<>();
            for (Expr operand : apply.operands()) {
                states.addAll(statesIn(operand));
            }
            return states;
        }
        return expr instanceof Expr.Active active ? List.of(active.state()) : List.of();
    }

    /**
     * Returns the expression with a constant in place of each {@code active()} call for which {@code isActive} has an
     * answer.
     */
    public static Expr substitute(Expr expr, IntFunction<Optional<Boolean>> isActive) {
        if (expr instanceof Expr.Apply apply) {
            List<Expr> operands = new ArrayList<>();
            for (Expr operand : apply.operands()) {
                operands.add(substitute(operand, isActive));
            }
            return OperatorTypes.make(apply.type(), apply.operator(), operands);
        }
        return expr instanceof Expr.Active active
                ? isActive.apply(active.state())
                        .<Expr>map(answer -> new Expr.Literal(Type.BOOL, answer))
                        .orElse(expr)
                : expr;
    }

    /**
     * Returns the condition with those operands of each {@code &&} and {@code ||} in front that depend only on the
     * active states.
     */
    public static Expr withActiveFirst(Expr expr) {
        if (!(expr instanceof Expr.Apply apply) || statesIn(expr).isEmpty()) {
            return expr;
        }
        Stream<Expr> operands = apply.operands().stream().map(ActiveStateSubstitution::withActiveFirst);
        if (apply.operator() == Expr.Operator.AND || apply.operator() == Expr.Operator.OR) {
            operands = operands.sorted(Comparator.comparing(
                    operand -> !operand.leaves().stream().allMatch(Expr.Active.class::isInstance)));
        }
        return new Expr.Apply(apply.type(), apply.operator(), operands.toList());
    }
}
