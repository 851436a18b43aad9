package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Comparisons;
import dev.detent.internal.expr.EvaluationException;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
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
     * Returns the value of a field, which may be {@link Field#NO_VALUE}, or else {@link #UNKNOWN}.
     *
     * @param toCompare whether the value will only be compared with constants, so that any value of its class in the
     *     {@link ValuePartition} would do
     */
    protected abstract Object read(Expr.Read field, boolean toCompare);

    /** Returns the time of the step, or {@link #UNKNOWN}. */
    protected abstract Object now();

    /** Returns the answer to assume for a Java guard, or for a condition on a value that is {@link #UNKNOWN}. */
    protected abstract boolean assume(Expr condition);

    /** Notes that so many items of a list are about to be visited, for a search whose lists can grow without end. */
    protected void charge(int items) {}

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
        Object value;
        if (expr instanceof Expr.Literal literal) {
            value = literal.value();
        } else if (expr instanceof Expr.Read field) {
            value = present(field, false);
        } else if (expr instanceof Expr.Apply apply) {
            value = apply(apply);
        } else {
            value = expr instanceof Expr.Now ? now() : UNKNOWN;
        }

        return UNKNOWN.equals(value) && expr.type().is(Type.Kind.BOOL) ? Boolean.valueOf(assume(expr)) : value;
    }

    private Object present(Expr.Read field, boolean toCompare) {
        return EvaluationException.requirePresent(
                read(field, toCompare), field.field().name());
    }

    private Object apply(Expr.Apply apply) {
        List<Expr> operands = apply.operands();
        return switch (apply.operator()) {
            case NOT -> !isTrue(operands.get(0));
            case AND, OR -> chain(operands, apply.operator() == Expr.Operator.AND);
            case CHOOSE -> value(operands.get(isTrue(operands.get(0)) ? 1 : 2));
            case ALL, EXISTS, FILTER, MAP, SORT_BY -> macro(apply);
            case HAS -> operands.size() == 1 ? has((Expr.Read) operands.get(0)) : calculate(apply);
            default -> calculate(apply);
        };
    }

    private Object has(Expr.Read field) {
        Object value = read(field, true);
        return UNKNOWN.equals(value) ? UNKNOWN : !Field.NO_VALUE.equals(value);
    }

    /** Evaluates a macro that no other macro is around, by putting each item in place of its variable. */
    private Object macro(Expr.Apply macro) {
        if (!(value(macro.operand(0)) instanceof List<?> items)) {
            return UNKNOWN;
        }
        charge(items.size());
        if (macro.operand(1).leaves().stream()
                .allMatch(leaf -> leaf instanceof Expr.Item || leaf instanceof Expr.Literal)) {
            return Evaluator.constant(new Expr.Apply(
                    macro.type(),
                    macro.operator(),
                    List.of(new Expr.Literal(macro.operand(0).type(), items), macro.operand(1))));
        }
        Expr.Operator operator = macro.operator();
        Boolean deciding = operator == Expr.Operator.EXISTS;
        boolean isCondition = macro.type().is(Type.Kind.BOOL);
        boolean keepsResults = operator == Expr.Operator.MAP || operator == Expr.Operator.SORT_BY;
        List<Object> results = new ArrayList<>();
        for (Object item : items) {
            Object result = value(macro.operand(1).withLeaves(leaf -> withItem(leaf, item)));
            if (UNKNOWN.equals(result) || (isCondition && result.equals(deciding))) {
                return result;
            } else if (keepsResults || result.equals(true)) {
                results.add(keepsResults ? result : item);
            }
        }
        if (operator == Expr.Operator.SORT_BY) {
            return Comparisons.sortedByKeys(items, results);
        }
        return isCondition ? Boolean.valueOf(!deciding) : List.copyOf(results);
    }

    private static Expr withItem(Expr leaf, Object item) {
        if (leaf instanceof Expr.Item variable) {
            return variable.level() == 0
                    ? new Expr.Literal(variable.type(), item)
                    : new Expr.Item(variable.level() - 1, variable.type());
        }
        return leaf;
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
            Object value =
                    compared == null || operand instanceof Expr.Literal ? value(operand) : present(compared, true);
            if (UNKNOWN.equals(value)) {
                return UNKNOWN;
            }
            constants.add(new Expr.Literal(
                    operand.type(), operand.type().is(Type.Kind.DECIMAL) ? NumberLine.positionOf(value) : value));
        }
        return Evaluator.constant(new Expr.Apply(apply.type(), apply.operator(), constants));
    }
}
