package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.SharedGuardCall;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.ActiveStateSubstitution;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.SharedGuard;
import dev.detent.internal.table.Statechart;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the expressions of one selection or one {@code set}. A Java guard or a context field that the expressions
 * mention several times is asked only once.
 */
final class GuardLinker<S, E, C> {
    /** An environment that knows the configuration whose guards it is asking. */
    interface Selecting {
        Configuration selectingIn();
    }

    private final Bindings<S, E, C> bindings;
    private final Map<Expr, Integer> repeated;
    private final Map<String, SharedGuard> sharedGuards;

    /** The chart that tells, in each configuration, which guards are shared. Null for a table, whose edges tell. */
    private final @Nullable Statechart chart;

    private GuardLinker(
            Bindings<S, E, C> bindings,
            List<Expr> expressions,
            Map<String, SharedGuard> sharedGuards,
            @Nullable Statechart chart) {
        this.bindings = bindings;
        this.chart = chart;
        this.repeated = JavaQueries.repeatedIn(expressions);
        this.sharedGuards = sharedGuards;
    }

    /**
     * Returns a linker for the guards of one selection.
     *
     * @param chain the edges of one row and trigger
     */
    static <S, E, C> GuardLinker<S, E, C> ofSelection(Bindings<S, E, C> bindings, List<Edge> chain) {
        return new GuardLinker<>(
                bindings,
                chain.stream()
                        .map(edge -> edge.label().guard())
                        .filter(Objects::nonNull)
                        .distinct()
                        .flatMap(Condition::expressions)
                        .toList(),
                chain.get(0).transitions().sharedGuards(),
                null);
    }

    /**
     * Returns a linker for the guards of all candidates of one trigger. Several leaves may try one candidate, so every
     * answer of Java is kept until the selection ends.
     */
    static <S, E, C> GuardLinker<S, E, C> ofCandidates(
            Bindings<S, E, C> bindings, List<Edge> candidates, Statechart chart) {
        return new GuardLinker<>(
                bindings,
                candidates.stream()
                        .flatMap(edge -> edge.label().guards().stream())
                        .flatMap(Condition::expressions)
                        .flatMap(expr -> Stream.of(expr, expr))
                        .toList(),
                Map.of(),
                chart);
    }

    /** Compiles a {@code set}. The {@code set} asks Java again, and reuses no answers from the selection before it. */
    static <S, E, C> Action<S, E, C> linkSet(Bindings<S, E, C> bindings, List<Assignment> assignments) {
        GuardLinker<S, E, C> linker =
                new GuardLinker<>(bindings, Lists.map(assignments, Assignment::value), Map.of(), null);
        Assignment.Update update = Assignment.compile(assignments, linker.evaluator(linker::javaGuard));
        if (linker.repeated.isEmpty()) {
            return call -> update.apply((Environment) call);
        }
        return call -> {
            ((Environment) call).forgetAnswers();
            update.apply((Environment) call);
        };
    }

    /** Compiles the payload of a {@code raise} or an {@code emit}, which asks Java again as a {@code set} does. */
    static <S, E, C> Action<S, E, C> linkPayload(
            Bindings<S, E, C> bindings,
            List<Assignment> entries,
            BiConsumer<MacrostepState<S, E, C>, Map<String, Object>> receiver) {
        GuardLinker<S, E, C> linker =
                new GuardLinker<>(bindings, Lists.map(entries, Assignment::value), Map.of(), null);
        Assignment.Payload payload = Assignment.compilePayload(entries, linker.evaluator(linker::javaGuard));
        return call -> {
            StepContext<S, E, C> step = (StepContext<S, E, C>) call;
            step.forgetAnswers();
            receiver.accept(step.macrostep(), payload.evaluate(step));
        };
    }

    /** Returns whether the guards compiled here do not depend on this selection, so that others can share them. */
    boolean isIndependent() {
        return repeated.isEmpty() && sharedGuards.isEmpty();
    }

    /** Compiles the last guard of an edge. */
    Guard<S, E, C> link(Edge edge, boolean firstOfChain, ValueNumbering<S> states) {
        Condition guard = requireNonNull(edge.label().guard());
        if (guard.expression() instanceof Expr.JavaGuard lone && isIndependent()) {
            return requireNonNull(bindings.guards().get(lone.name()));
        }
        Evaluator.Test test = evaluator(edge, states).test(guard.expression());
        if (firstOfChain && !repeated.isEmpty()) {
            return call -> {
                ((Environment) call).forgetAnswers();
                return test.evaluate((Environment) call);
            };
        }
        return call -> test.evaluate((Environment) call);
    }

    /**
     * Compiles the guard of a candidate. A table does not evaluate a guard that its row decides, so the conditions that
     * only call {@code active()} are tried first here.
     */
    Guard<S, E, C> linkCandidate(Edge edge, ValueNumbering<S> states) {
        Expr guard = requireNonNull(edge.label().guard()).expression();
        Evaluator.Test test = evaluator(edge, states).test(ActiveStateSubstitution.withActiveFirst(guard));
        return call -> test.evaluate((Environment) call);
    }

    /** Returns the evaluator for the last guard of an edge. */
    Evaluator evaluator(Edge edge, ValueNumbering<S> states) {
        return evaluator(name -> javaGuard(name, edge, states));
    }

    private Evaluator evaluator(Function<String, Evaluator.Test> javaGuards) {
        return new Evaluator(javaGuards, bindings.accessors(), repeated);
    }

    private Evaluator.Test javaGuard(String name) {
        Guard<S, E, C> guard = requireNonNull(bindings.guards().get(name));
        return environment -> guard.test(asCall(environment));
    }

    private Evaluator.Test javaGuard(String name, Edge edge, ValueNumbering<S> states) {
        SharedGuard shared = sharedGuards.get(name);
        if (shared == null && chart == null) {
            return javaGuard(name);
        }
        Guard<S, E, C> guard = requireNonNull(bindings.guards().get(name));
        Function<Environment, @Nullable SharedGuard> sharing = chart == null
                ? environment -> shared
                : environment -> chart.sharedGuards(((Selecting) environment).selectingIn(), edge.trigger())
                        .get(name);
        return environment -> guard.test(
                new SharedGuardCall<>(name, edge, () -> sharing.apply(environment), states, asCall(environment)));
    }

    @SuppressWarnings("unchecked") // The environment is an Interpreter or an OptionProbe, and both are Calls.
    private Call<S, E, C> asCall(Environment environment) {
        return (Call<S, E, C>) environment;
    }
}
