package dev.detent.internal.solver;

import static dev.detent.internal.solver.Formula.apply;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.table.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the two questions that the solver is asked, in SMT-LIB. Text makes the solver's work the same on every run:
 * terms that are built through Java objects are freed, and their numbers reused, whenever the garbage collector runs.
 */
record Scripts(HornClauses system) {
    /** A counterexample's decimals have this many digits after the point if their field has no scale. */
    private static final int DEFAULT_SCALE = 2;

    /** Returns the Horn clauses, which are satisfiable if no run breaks the rule. */
    String horn() {
        StringBuilder script = definitions();
        system.clauses.stream()
                .flatMap(clause -> Stream.of(clause.from(), clause.to()))
                .filter(node -> node >= 0)
                .distinct()
                .forEach(node -> script.append(
                        "(declare-fun p" + node + " (" + String.join(" ", system.stateSorts) + ") Bool)\n"));
        int width = system.stateSorts.size();
        for (int number = 0; number < system.clauses.size(); number++) {
            HornClause clause = system.clauses.get(number);
            List<String> names = Lists.map(clause.formula().variables, Formula.Variable::name);
            String before =
                    clause.from() == HornClause.SOURCE ? "true" : apply("p" + clause.from(), names.subList(0, width));
            String after = clause.to() == HornClause.BROKEN
                    ? "false"
                    : apply("p" + clause.to(), names.subList(width, 2 * width));
            String rule = apply("=>", apply("and", before, apply("c" + number, names)), after);
            script.append(apply("assert", names.isEmpty() ? rule : apply("forall", parametersOf(clause), rule)))
                    .append('\n');
        }
        return script.toString();
    }

    /** Returns the formula of the runs that break the rule within so many clauses. */
    String unrolled(int depth) {
        StringBuilder script = definitions();
        for (int step = 0; step <= depth; step++) {
            declare(script, "node" + step, Sorts.INT);
            declare(script, choiceAt(step), Sorts.INT);
            for (int index = 0; index < system.stateSorts.size(); index++) {
                declare(script, dataAt(step, index), system.stateSorts.get(index));
            }
        }
        script.append(apply("assert", apply("and", isAt(0, HornClause.SOURCE), isAt(depth, HornClause.BROKEN))))
                .append('\n');
        for (int step = 0; step < depth; step++) {
            List<String> ways = new ArrayList<>(List.of(apply(
                    "and",
                    isAt(step, HornClause.BROKEN),
                    isAt(step + 1, HornClause.BROKEN),
                    apply("<", choiceAt(step), "0"))));
            for (int number = 0; number < system.clauses.size(); number++) {
                ways.add(taking(step, number, script));
            }
            script.append(apply("assert", Formula.any(ways))).append('\n');
        }
        return script.toString();
    }

    /** Declares the variables of one clause at one step, and returns the condition that the step takes that clause. */
    private String taking(int step, int number, StringBuilder script) {
        HornClause clause = system.clauses.get(number);
        int width = system.stateSorts.size();
        List<String> arguments = new ArrayList<>();
        IntStream.range(0, 2 * width).forEach(index -> arguments.add(dataAt(step + index / width, index % width)));
        List<String> conditions = new ArrayList<>(List.of(
                apply("=", choiceAt(step), "" + number), isAt(step, clause.from()), isAt(step + 1, clause.to())));
        for (Formula.Variable own : clause.formula()
                .variables
                .subList(2 * width, clause.formula().variables.size())) {
            String name = variableAt(step, number, own);
            declare(script, name, own.sort());
            arguments.add(name);
            if (own.input() != null && own.sort().equals(Sorts.REAL)) {
                int scale = own.input().type().isTemporal()
                        ? 0
                        : requireNonNullElse(own.input().field().scale(), DEFAULT_SCALE);
                conditions.add(apply("is_int", apply("*", Sorts.number(BigDecimal.TEN.pow(scale), Sorts.REAL), name)));
            }
        }
        conditions.add(apply("c" + number, arguments));
        return Formula.all(conditions);
    }

    /** Returns the name of the variable that has the number of the clause which a step takes, or a negative number. */
    static String choiceAt(int step) {
        return "clause" + step;
    }

    static String variableAt(int step, int clause, Formula.Variable variable) {
        return variable.name() + "_" + clause + "_" + step;
    }

    private static String dataAt(int step, int index) {
        return "d" + index + "_" + step;
    }

    private static String isAt(int step, int node) {
        return apply("=", "node" + step, Sorts.number(BigDecimal.valueOf(node), Sorts.INT));
    }

    private static void declare(StringBuilder script, String name, String sort) {
        script.append(apply("declare-const", name, sort)).append('\n');
    }

    private StringBuilder definitions() {
        StringBuilder script = new StringBuilder();
        for (int number = 0; number < system.clauses.size(); number++) {
            HornClause clause = system.clauses.get(number);
            script.append(apply(
                            "define-fun",
                            "c" + number,
                            parametersOf(clause),
                            Sorts.BOOL,
                            clause.formula().text()))
                    .append('\n');
        }
        return script;
    }

    private static String parametersOf(HornClause clause) {
        return clause.formula().variables.stream()
                .map(own -> apply(own.name(), own.sort()))
                .collect(joining(" ", "(", ")"));
    }
}
