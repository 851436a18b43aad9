package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Compiles the guards of one row and trigger, so that a Java guard that several of them mention runs only once. */
final class GuardLinker<S, E, C> {
    private final Bindings<S, E, C> bindings;

    /** A number for each Java guard that is mentioned more than once. */
    private final Map<String, Integer> repeated = new HashMap<>();

    GuardLinker(Bindings<S, E, C> bindings, List<Edge> chain) {
        this.bindings = bindings;
        Set<String> seen = new HashSet<>();
        chain.stream()
                .map(edge -> edge.label().guard())
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(guard -> guard.written().javaGuards().stream())
                .filter(call -> !seen.add(call.text()))
                .forEach(call -> repeated.putIfAbsent(call.text(), repeated.size()));
    }

    /** Whether a guard compiled here would do just as well in any other chain. */
    boolean isIndependent() {
        return repeated.isEmpty();
    }

    Guard<S, E, C> link(Condition guard, boolean firstOfChain) {
        if (guard.expression() instanceof Expr.JavaGuard lone && isIndependent()) {
            return requireNonNull(bindings.guards().get(lone.name()));
        }
        Evaluator.Test test = evaluator().test(guard.expression());
        if (firstOfChain && !isIndependent()) {
            return call -> {
                ((Environment) call).forgetAnswers();
                return test.in((Environment) call);
            };
        }
        return call -> test.in((Environment) call);
    }

    Evaluator evaluator() {
        return new Evaluator(this::javaGuard, bindings.accessors());
    }

    @SuppressWarnings("unchecked") // An environment here is the interpreter or its probe, and both are calls.
    private Evaluator.Test javaGuard(String name) {
        Guard<S, E, C> guard = requireNonNull(bindings.guards().get(name));
        Evaluator.Test ask = environment -> guard.test((Call<S, E, C>) environment);
        Integer number = repeated.get(name);
        return number == null ? ask : environment -> environment.answer(number, ask);
    }
}
