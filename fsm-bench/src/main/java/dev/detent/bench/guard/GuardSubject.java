package dev.detent.bench.guard;

import dev.cel.common.CelException;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.detent.Instance;
import dev.detent.bench.harness.Named;
import dev.detent.dsl.FieldType;
import dev.detent.dsl.Workflows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.springframework.expression.spel.SpelCompilerMode;
import org.springframework.expression.spel.SpelParserConfiguration;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;

/**
 * A way to decide the condition.
 *
 * @param prepare given the purchases, does what is not timed, and gives the decision for each by its index
 */
record GuardSubject(String name, Function<Purchase[], IntPredicate> prepare) implements Named {
    /** The same step as {@code detent} without its guard, which therefore lets every purchase pass. */
    static final String UNGUARDED = "detent-unguarded";

    static final List<GuardSubject> ALL = List.of(
            new GuardSubject("detent", purchases -> detent(purchases, true)),
            new GuardSubject(UNGUARDED, purchases -> detent(purchases, false)),
            new GuardSubject("detent-payload", GuardSubject::detentPayload),
            new GuardSubject("java", purchases -> index -> purchases[index].qualifies()),
            new GuardSubject("spel", GuardSubject::spel),
            new GuardSubject("cel", GuardSubject::cel));

    private enum Only {
        ONE
    }

    /** A whole event, as the public API has no way to run a guard alone. Each purchase is an instance's data. */
    private static IntPredicate detent(Purchase[] purchases, boolean isGuarded) {
        var step = Workflows.define("guard", Only.class, Only.class)
                .data("amount", FieldType.integer())
                .data("tier", FieldType.string())
                .from(Only.ONE)
                .on(Only.ONE);
        var workflow = (isGuarded ? step.onlyIf("amount > 1000 && tier == \"gold\"") : step)
                .stay()
                .compile();
        List<Instance<Only, Only, Void>> instances = new ArrayList<>();
        for (Purchase purchase : purchases) {
            instances.add(workflow.startWith(Map.of("amount", purchase.amount(), "tier", purchase.tier())));
        }
        return index -> instances.get(index).fire(Only.ONE).isApplied();
    }

    /** The same with each purchase as a payload, so its fields are also read and checked for every event. */
    private static IntPredicate detentPayload(Purchase[] purchases) {
        // spotless:off
        var instance = Workflows.define("guard", Only.class, Only.class)
                .payload(Only.ONE, "amount", FieldType.integer()).payload(Only.ONE, "tier", FieldType.string())
                .from(Only.ONE).on(Only.ONE).onlyIf("event.amount > 1000 && event.tier == \"gold\"").stay()
                .compile().start();
        // spotless:on
        return index -> instance.fire(Only.ONE, purchases[index]).isApplied();
    }

    private static IntPredicate spel(Purchase[] purchases) {
        SpelExpression expression = new SpelExpressionParser(
                        new SpelParserConfiguration(SpelCompilerMode.IMMEDIATE, null))
                .parseRaw("amount > 1000L && tier == 'gold'");
        StandardEvaluationContext context = new StandardEvaluationContext();
        // SpEL compiles only what it has once interpreted.
        expression.getValue(context, new Purchase(2_000, "gold"));
        if (!expression.compileExpression()) {
            throw new IllegalStateException("SpEL did not compile the expression");
        }
        return index -> Boolean.TRUE.equals(expression.getValue(context, purchases[index]));
    }

    /** On its planner runtime, with its maps of variables made in advance. */
    private static IntPredicate cel(Purchase[] purchases) {
        List<Map<String, Object>> variables = Stream.of(purchases)
                .map(purchase -> Map.<String, Object>of("amount", purchase.amount(), "tier", purchase.tier()))
                .toList();
        CelRuntime.Program program;
        try {
            program = CelRuntimeFactory.plannerRuntimeBuilder()
                    .build()
                    .createProgram(CelCompilerFactory.standardCelCompilerBuilder()
                            .addVar("amount", SimpleType.INT)
                            .addVar("tier", SimpleType.STRING)
                            .build()
                            .compile("amount > 1000 && tier == \"gold\"")
                            .getAst());
        } catch (CelException e) {
            throw new IllegalStateException(e);
        }
        return index -> {
            try {
                return (Boolean) program.eval(variables.get(index));
            } catch (CelException e) {
                throw new IllegalStateException(e);
            }
        };
    }
}
