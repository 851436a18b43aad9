package dev.detent.internal.solver;

import dev.detent.internal.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conjunction in SMT-LIB, with the variables that it has introduced. Names are numbered, so no user's text is in it.
 */
final class Formula {
    /**
     * A variable of a formula.
     *
     * @param input the field whose value a caller chooses through this variable, or null
     */
    record Variable(String name, String sort, Expr.@Nullable Read input) {}

    final List<Variable> variables = new ArrayList<>();
    private final List<String> parts = new ArrayList<>();

    String fresh(String sort, Expr.@Nullable Read input) {
        variables.add(new Variable("v" + variables.size(), sort, input));
        return variables.get(variables.size() - 1).name();
    }

    void require(String condition) {
        parts.add(condition);
    }

    String text() {
        return all(parts);
    }

    static String all(List<String> conditions) {
        return conditions.isEmpty() ? "true" : apply("and", conditions);
    }

    static String any(List<String> conditions) {
        return conditions.isEmpty() ? "false" : apply("or", conditions);
    }

    static String apply(String function, String... arguments) {
        return apply(function, List.of(arguments));
    }

    static String apply(String function, List<String> arguments) {
        return arguments.isEmpty() ? function : "(" + function + " " + String.join(" ", arguments) + ")";
    }
}
