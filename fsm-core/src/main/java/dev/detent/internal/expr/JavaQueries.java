package dev.detent.internal.expr;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds what an expression asks Java: the Java guards that it calls, and the context fields that it reads. Java may
 * answer such a query differently each time, and may throw.
 */
public final class JavaQueries {
    private JavaQueries() {}

    /** Whether the expression is itself a Java guard or a context field. */
    public static boolean isQuery(Expr expr) {
        return expr instanceof Expr.JavaGuard
                || (expr instanceof Expr.Read read && read.origin() == Expr.Origin.CONTEXT);
    }

    /** Whether the expression has a query anywhere within it. */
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

    /** Whether the expression calls the Java guard only under a negation. */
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

    /** Numbers the queries that occur more than once in the expressions, from 0. */
    public static Map<Expr, Integer> repeatedIn(List<Expr> expressions) {
        Set<Expr> seen = new HashSet<>();
        Map<Expr, Integer> repeated = new HashMap<>();
        for (Expr expression : expressions) {
            for (Expr leaf : expression.leaves()) {
                if (isQuery(leaf) && !seen.add(leaf)) {
                    repeated.putIfAbsent(leaf, repeated.size());
                }
            }
        }
        return repeated;
    }
}
