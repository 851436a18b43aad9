package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions from what a search knows about the fields, and selects edges by evaluating their guards. */
public abstract class SearchEvaluator {
    /** Stands for a value that is not tracked. */
    public static final Object UNKNOWN = new Object();

    /**
     * Returns the value of a field, or {@link #UNKNOWN}.
     *
     * @param toCompare whether the value will only be compared with constants, so that any value of its class in the
     *     {@link ValuePartition} would do
     */
    protected abstract Object read(Expr.Read field, boolean toCompare);

    /** Returns the answer to assume for a Java guard, or for a condition on a value that is {@link #UNKNOWN}. */
    protected abstract boolean assume(Expr condition);

    /** Returns the row's first edge on the trigger whose guards are all true, or null if there is none. */
    public @Nullable Edge select(Row row, int trigger) {
        for (Edge edge : row.edgesOn(trigger)) {
            if (edge.label().guards().stream().allMatch(guard -> isTrue(guard.expression()))) {
                return edge;
            }
        }
        return null;
    }

    public final boolean isTrue(Expr condition) {
        return (Boolean) value(condition);
    }

    /**
     * Returns the value of an expression, or {@link #UNKNOWN}. The value of a condition is never unknown.
     *
     * @throws ArithmeticException if the evaluation would fail a step
     */
    public final Object value(Expr expr) {
        Object value = expr instanceof Expr.Literal literal
                ? literal.value()
                : expr instanceof Expr.Read field
                        ? read(field, false)
                        : expr instanceof Expr.Apply apply ? apply(apply) : UNKNOWN;
        return UNKNOWN.equals(value) && expr.type() == Type.BOOL ? Boolean.valueOf(assume(expr)) : value;
    }

    private Object apply(Expr.Apply apply) {
        List<Expr> operands = apply.operands();
        return switch (apply.operator()) {
            case NOT -> !isTrue(operands.get(0));
            case AND, OR -> chain(operands, apply.operator() == Expr.Operator.AND);
            case CHOOSE -> value(operands.get(isTrue(operands.get(0)) ? 1 : 2));
            default -> calculate(apply);
        };
    }

    private boolean chain(List<Expr> operands, boolean all) {
        for (Expr operand : operands) {
            if (isTrue(operand) != all) {
                return !all;
            }
        }
        return all;
    }

    private Object calculate(Expr.Apply apply) {
        Expr.Read compared = FieldUsage.comparedField(apply);
        List<Expr> constants = new ArrayList<>();
        for (Expr operand : apply.operands()) {
            Object value = compared == null || operand instanceof Expr.Literal ? value(operand) : read(compared, true);
            if (UNKNOWN.equals(value)) {
                return UNKNOWN;
            }
            constants.add(new Expr.Literal(
                    operand.type(), operand.type() == Type.DECIMAL ? ValuePartition.decimal(value) : value));
        }
        return Evaluator.constant(new Expr.Apply(apply.type(), apply.operator(), constants));
    }
}
