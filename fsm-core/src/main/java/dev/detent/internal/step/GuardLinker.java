package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Compiles the expressions of one selection or one {@code set}, so that a Java guard or a context field that they
 * mention several times is asked only once.
 */
final class GuardLinker<S, E, C> {
    private final Bindings<S, E, C> bindings;
    private final Map<Expr, Integer> repeated;
    private final Set<String> sharedGuards;

    private GuardLinker(Bindings<S, E, C> bindings, List<Expr> expressions, Set<String> sharedGuards) {
        this.bindings = bindings;
        this.repeated = JavaQueries.repeatedIn(expressions);
        this.sharedGuards = sharedGuards;
    }

    /** @param chain the edges of one row and trigger */
    static <S, E, C> GuardLinker<S, E, C> ofSelection(Bindings<S, E, C> bindings, List<Edge> chain) {
        return new GuardLinker<>(
                bindings,
                chain.stream()
                        .map(edge -> edge.label().guard())
                        .filter(Objects::nonNull)
                        .distinct()
                        .map(Condition::expression)
                        .toList(),
                chain.get(0).hops().sharedGuards());
    }

    /** Compiles a {@code set}. It asks Java afresh, whatever the selection before it was told. */
    static <S, E, C> Action<S, E, C> linkSet(Bindings<S, E, C> bindings, List<Assignment> assignments) {
        GuardLinker<S, E, C> linker = new GuardLinker<>(bindings, Lists.map(assignments, Assignment::value), Set.of());
        Assignment.Update update = Assignment.compile(assignments, linker.evaluator());
        if (linker.repeated.isEmpty()) {
            return call -> update.apply((Environment) call);
        }
        return call -> {
            ((Environment) call).forgetAnswers();
            update.apply((Environment) call);
        };
    }

    /** Whether a guard compiled here would do just as well in any other chain. */
    boolean isIndependent() {
        return repeated.isEmpty() && sharedGuards.isEmpty();
    }

    Guard<S, E, C> link(Condition guard, boolean firstOfChain) {
        if (guard.expression() instanceof Expr.JavaGuard lone && isIndependent()) {
            return requireNonNull(bindings.guards().get(lone.name()));
        }
        Evaluator.Test test = evaluator().test(guard.expression());
        if (firstOfChain && !repeated.isEmpty()) {
            return call -> {
                ((Environment) call).forgetAnswers();
                return test.in((Environment) call);
            };
        }
        return call -> test.in((Environment) call);
    }

    private Evaluator evaluator() {
        return new Evaluator(this::javaGuard, bindings.accessors(), repeated);
    }

    @SuppressWarnings("unchecked") // An environment here is the interpreter or its probe, and both are calls.
    private Evaluator.Test javaGuard(String name) {
        Guard<S, E, C> guard = requireNonNull(bindings.guards().get(name));
        return sharedGuards.contains(name)
                ? environment -> guard.test(new SharedGuardCall<>(name, (Call<S, E, C>) environment))
                : environment -> guard.test((Call<S, E, C>) environment);
    }
}
