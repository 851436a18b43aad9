package dev.detent.internal.expr;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the queries of an expression. A query is a call of a Java guard or a read of a context field. Java may answer a
 * query differently each time, and may throw.
 */
public final class JavaQueries {
    private JavaQueries() {}

    /** Returns whether the expression is itself a call of a Java guard or a read of a context field. */
    public static boolean isQuery(Expr expr) {
        return expr instanceof Expr.JavaGuard
                || (expr instanceof Expr.Read read && read.origin() == Expr.Origin.CONTEXT);
    }

    /** Returns whether the expression contains a query at any depth. */
    public static boolean areIn(Expr expr) {
        return expr.leaves().stream().anyMatch(JavaQueries::isQuery);
    }

    /** Returns the names of the Java guards that the expression calls, each once. */
    public static List<String> guardsIn(Expr expr) {
        return expr.leaves().stream()
                .filter(Expr.JavaGuard.class::isInstance)
                .map(guard -> ((Expr.JavaGuard) guard).name())
                .distinct()
                .toList();
    }

    /** Returns whether every call of the Java guard in the expression is negated. */
    public static boolean negates(Expr expr, String guard) {
        return !affirms(expr, guard, true);
    }

    private static boolean affirms(Expr expr, String guard, boolean isPositive) {
        if (expr instanceof Expr.Apply apply) {
            boolean inner = isPositive != (apply.operator() == Expr.Operator.NOT);
            return apply.operands().stream().anyMatch(operand -> affirms(operand, guard, inner));
        }
        return isPositive && expr instanceof Expr.JavaGuard call && call.name().equals(guard);
    }

    /** Returns a number, counting from 0, for each query that the expressions may ask more than once. */
    public static Map<Expr, Integer> repeatedIn(List<Expr> expressions) {
        Set<Expr> seen = new HashSet<>();
        Map<Expr, Integer> repeated = new HashMap<>();
        expressions.forEach(expression -> collectRepeated(expression, false, seen, repeated));
        return repeated;
    }

    private static void collectRepeated(Expr expr, boolean isInMacro, Set<Expr> seen, Map<Expr, Integer> repeated) {
        if (expr instanceof Expr.Apply apply) {
            for (int i = 0; i < apply.operands().size(); i++) {
                collectRepeated(
                        apply.operand(i),
                        isInMacro || (i > 0 && apply.operator().isMacro()),
                        seen,
                        repeated);
            }
        } else if (isQuery(expr) && (!seen.add(expr) || isInMacro)) {
            repeated.putIfAbsent(expr, repeated.size());
        }
    }
}
