package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.LabelChecker;
import dev.detent.internal.expr.ActiveStateSubstitution;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.Clause;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Replaces each {@code active()} in guards and operations with its value in a configuration. Each result is built once
 * and then shared.
 */
final class ActiveStates {
    private record Case(Object guardOrOperation, List<Boolean> answers) {}

    private final GuardSemantics guardSemantics;
    private final FlatteningBudget budget;
    private final boolean used;
    private final IdentityHashMap<Object, List<Integer>> queriedStates = new IdentityHashMap<>();
    private final Map<Case, Condition> guards = new HashMap<>();
    private final Map<Case, Operation> operations = new HashMap<>();

    ActiveStates(LabelChecker labelChecker, FlatteningBudget budget) {
        this.budget = budget;
        guardSemantics = labelChecker.guardSemantics();
        used = !labelChecker.namedStates().isEmpty();
    }

    boolean occursIn(Condition guard) {
        return used && !statesIn(guard).isEmpty();
    }

    Condition substitute(Condition guard, IntPredicate active) {
        if (!occursIn(guard)) {
            return guard;
        }
        return guards.computeIfAbsent(new Case(guard, answers(statesIn(guard), active)), fresh -> {
            List<Clause> clauses = Lists.map(guard.clauses(), clause -> {
                Expr substituted =
                        substitute(clause.condition(), clause.written().condition(), active);
                return new Clause(substituted, guardSemantics.of(substituted), clause.written(), clause.reasonValues());
            });
            return Condition.of(clauses, guardSemantics);
        });
    }

    Operation substitute(Operation operation, IntPredicate active) {
        List<Integer> states = !used
                ? List.of()
                : queriedStates.computeIfAbsent(
                        operation,
                        key -> operation.evaluated().stream()
                                .flatMap(entry -> ActiveStateSubstitution.statesIn(entry.value()).stream())
                                .toList());
        if (states.isEmpty()) {
            return operation;
        }
        return operations.computeIfAbsent(
                new Case(operation, answers(states, active)),
                fresh -> operation.withEntries(
                        entry -> entry.withValue(substitute(entry.value(), entry.written(), active))));
    }

    private List<Integer> statesIn(Condition guard) {
        return queriedStates.computeIfAbsent(guard, key -> ActiveStateSubstitution.statesIn(guard.expression()));
    }

    private List<Boolean> answers(List<Integer> states, IntPredicate active) {
        budget.charge(states.size());
        return states.stream().map(active::test).toList();
    }

    private Expr substitute(Expr expr, ParsedExpression written, IntPredicate active) {
        budget.chargeForMemory(written.length());
        return ActiveStateSubstitution.substitute(expr, state -> Optional.of(active.test(state)));
    }
}
