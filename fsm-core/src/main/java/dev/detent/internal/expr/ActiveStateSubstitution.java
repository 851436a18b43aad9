package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Replaces calls of {@code active()} with constants. The active states of each row are known at compile time, so no
 * call of {@code active()} remains when a step runs.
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
}
