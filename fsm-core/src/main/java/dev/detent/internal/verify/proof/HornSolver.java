package dev.detent.internal.verify.proof;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.verify.search.SearchVariable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Decides rules that need arithmetic. The module {@code fsm-solver} provides the implementation, so that a service need
 * not carry a solver.
 */
public interface HornSolver {
    /**
     * What the solver has found.
     *
     * @param values for each field, the values that it has on a run which may break the rule. That run is yet to be
     *     replayed
     * @param obstacle why the solver has neither proven the rule nor found such a run, as a phrase; otherwise empty
     */
    record Answer(boolean isProven, Map<SearchVariable, List<Object>> values, Optional<String> obstacle) {
        public static Answer none(String obstacle) {
            return new Answer(false, Map.of(), Optional.of(obstacle));
        }
    }

    /**
     * Decides whether a path of the graph, with its guards and its assignments, breaks the graph's monitor.
     *
     * @param given a condition on the starting data, or null
     * @param work the limit on work, of which the solver's own limit is a fixed multiple. No clock is read
     */
    Answer solve(ControlGraph graph, @Nullable Expr given, long work);

    /**
     * Returns the solver on the class path, or else one that says that there is none. Nothing is loaded before this
     * call.
     */
    static HornSolver find() {
        return ServiceLoader.load(HornSolver.class, HornSolver.class.getClassLoader())
                .findFirst()
                .orElse((graph, given, work) ->
                        Answer.none("the solver, dev.detent:fsm-solver, is not on the class path"));
    }
}
