package dev.detent.internal.solver;

import com.microsoft.z3.Context;
import com.microsoft.z3.FuncDecl;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.RatNum;
import com.microsoft.z3.Solver;
import com.microsoft.z3.Statistics;
import com.microsoft.z3.Status;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The only class that uses Z3. Each question has a context of its own, and all share one limit on Z3's steps. */
final class Z3Session {
    private int workLeft;

    Z3Session(int work) {
        workLeft = work;
    }

    boolean hasWorkLeft() {
        return workLeft > 0;
    }

    /** Returns whether Horn clauses are satisfiable, or empty if that is not known. */
    Optional<Boolean> isSatisfiable(String clauses) {
        try (Context context = new Context()) {
            Status status = check(context, context.mkSolver("HORN"), clauses);
            return status == Status.UNKNOWN ? Optional.empty() : Optional.of(status == Status.SATISFIABLE);
        }
    }

    /** Returns the numbers of a model by their names, or empty if none is found. */
    Optional<Map<String, BigDecimal>> numbersOfModel(String script) {
        try (Context context = new Context()) {
            Solver solver = context.mkSimpleSolver();
            if (check(context, solver, script) != Status.SATISFIABLE) {
                return Optional.empty();
            }
            Model model = solver.getModel();
            Map<String, BigDecimal> numbers = new HashMap<>();
            for (FuncDecl<?> constant : model.getConstDecls()) {
                Object value = model.getConstInterp(constant);
                if (value instanceof IntNum whole) {
                    numbers.put(constant.getName().toString(), new BigDecimal(whole.getBigInteger()));
                } else if (value instanceof RatNum fraction) {
                    numbers.put(
                            constant.getName().toString(),
                            new BigDecimal(fraction.getBigIntNumerator())
                                    .divide(new BigDecimal(fraction.getBigIntDenominator()), MathContext.DECIMAL128));
                }
            }
            return Optional.of(numbers);
        }
    }

    private Status check(Context context, Solver solver, String script) {
        Params limit = context.mkParams();
        limit.add("rlimit", Math.max(1, workLeft));
        solver.setParameters(limit);
        solver.fromString(script);
        Status status = solver.check();
        Statistics.Entry spent = solver.getStatistics().get("rlimit count");
        workLeft = status == Status.UNKNOWN || spent == null ? 0 : workLeft - spent.getUIntValue();
        return status;
    }
}
