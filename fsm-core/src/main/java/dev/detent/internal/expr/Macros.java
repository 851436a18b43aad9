package dev.detent.internal.expr;

import dev.detent.internal.expr.Expr.Apply;
import dev.detent.internal.expr.Expr.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Compiles {@code all}, {@code exists}, {@code filter}, {@code map} and {@code sortBy}. The first two stop at the item
 * that decides.
 */
final class Macros {
    private Macros() {}

    static Evaluator.Value compile(Apply macro, Evaluator evaluator) {
        int level = evaluator.macroLevel();
        Evaluator.Value list = evaluator.value(macro.operand(0));
        Evaluator.Value body = evaluator.withinMacro(macro.operand(0)).value(macro.operand(1));
        Operator operator = macro.operator();
        Boolean deciding = operator == Operator.EXISTS;
        boolean isCondition = macro.type().is(Type.Kind.BOOL);
        return environment -> {
            List<?> items = (List<?>) list.evaluate(environment);
            TemporaryValues variables = environment.temporary();
            variables.beginMacro(level);
            List<Object> results = new ArrayList<>();
            long length = 0;
            for (Object item : items) {
                variables.setItem(level, item);
                Object result = body.evaluate(environment);
                if (isCondition && result.equals(deciding)) {
                    return deciding;
                } else if (operator == Operator.MAP || operator == Operator.SORT_BY) {
                    length += ListOperations.length(result);
                    ListOperations.checkLength(length);
                    results.add(result);
                } else if (operator == Operator.FILTER && (Boolean) result) {
                    results.add(item);
                }
            }
            if (operator == Operator.SORT_BY) {
                return Comparisons.sortedByKeys(items, results);
            }
            return isCondition ? Boolean.valueOf(!deciding) : Collections.unmodifiableList(results);
        };
    }
}
