package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Settles {@code active()}. Which states are active is known for each row, so nothing is left of it when a step runs.
 */
public final class ActiveStateSubstitution {
    private ActiveStateSubstitution() {}

    /** The states that the expression asks about. */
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

    /** The expression with the answer in place of each question that has one. */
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
