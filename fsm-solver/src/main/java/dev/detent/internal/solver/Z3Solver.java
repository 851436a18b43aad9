package dev.detent.internal.solver;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.verify.proof.ControlGraph;
import dev.detent.internal.verify.proof.HornSolver;
import dev.detent.internal.verify.search.SearchVariable;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves a rule with Z3's Horn-clause engine. If that finds the rule to be breakable, the clauses are unrolled to get
 * the values of a run. The solver stops after a number of its own steps, so a verdict does not depend on the machine's
 * speed.
 */
public final class Z3Solver implements HornSolver {
    private static final int MAX_CLAUSES = 5_000;

    /** The most clauses that are unrolled, counted once for each step. */
    private static final int MAX_UNROLLED = 40_000;

    private static final int FIRST_DEPTH = 4;

    /** Creates the solver, as the service loader does. Z3 is loaded by the first question. */
    public Z3Solver() {}

    @Override
    public Answer solve(ControlGraph graph, @Nullable Expr given, long work) {
        if (graph.arcs().count() > MAX_CLAUSES) {
            return Answer.none("the workflow is too large for the solver");
        }
        HornClauses system = new HornClauses(graph, given);
        try {
            Z3Session session = new Z3Session((int) work);
            return session.isSatisfiable(new Scripts(system).horn())
                    .map(isSafe ->
                            isSafe ? new Answer(true, Map.of(), Optional.empty()) : counterexample(system, session))
                    .orElse(Answer.none("the solver has found no answer within its limit"));
        } catch (LinkageError unloadable) {
            return Answer.none("the solver cannot be loaded on this machine ("
                    + requireNonNullElse(unloadable.getCause(), unloadable) + ")");
        }
    }

    private static Answer counterexample(HornClauses system, Z3Session session) {
        for (int depth = FIRST_DEPTH;
                depth * system.clauses.size() <= MAX_UNROLLED && session.hasWorkLeft();
                depth *= 2) {
            Map<String, BigDecimal> model =
                    session.numbersOfModel(new Scripts(system).unrolled(depth)).orElse(null);
            if (model != null) {
                return new Answer(false, inputsOf(system, model, depth), Optional.empty());
            }
        }
        return Answer.none("the solver has found that a run may break it, but not which");
    }

    private static Map<SearchVariable, List<Object>> inputsOf(
            HornClauses system, Map<String, BigDecimal> model, int depth) {
        Map<SearchVariable, List<Object>> values = new LinkedHashMap<>();
        for (int step = 0; step < depth; step++) {
            int clause =
                    model.getOrDefault(Scripts.choiceAt(step), BigDecimal.ZERO).intValue();
            for (Formula.Variable own : clause < 0
                    ? List.<Formula.Variable>of()
                    : system.clauses.get(clause).formula().variables) {
                Expr.Read input = own.input();
                if (input != null && !input.field().optional()) {
                    system.sorts
                            .valueOf(
                                    model.getOrDefault(Scripts.variableAt(step, clause, own), BigDecimal.ZERO),
                                    input.field())
                            .ifPresent(value -> values.merge(
                                    SearchVariable.of(input),
                                    List.of(value),
                                    (known, more) -> Stream.concat(known.stream(), more.stream())
                                            .distinct()
                                            .toList()));
                }
            }
        }
        return values;
    }
}
