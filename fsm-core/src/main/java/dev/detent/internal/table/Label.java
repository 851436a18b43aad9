package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.expr.logic.ValueRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The guards and operations of an edge: everything that a caller can observe of the edge, apart from its target.
 *
 * @param guards the guards that must all be true, in the order in which they are evaluated. There is more than one only
 *     if the edge combines transitions of several regions
 * @param operations the exit, transition and entry effects, in the order in which they run
 */
public record Label(List<Condition> guards, List<Operation> operations) {
    /** A key that is equal for labels that behave alike. Guards are compared by their meaning. */
    public record Behaviour(List<Condition.Behaviour> guards, List<Object> operations) {}

    public boolean isGuarded() {
        return !guards.isEmpty();
    }

    /**
     * Returns the last guard, or null if there is none. The last guard distinguishes this edge from the edges that
     * share its earlier guards.
     */
    public @Nullable Condition guard() {
        return guards.isEmpty() ? null : guards.get(guards.size() - 1);
    }

    /** Returns the meaning of {@link #guard()}, or {@link GuardSemantics#ALWAYS} if there is no guard. */
    public GuardSemantics.Denotation meaning() {
        Condition guard = guard();
        return guard == null ? GuardSemantics.ALWAYS : guard.meaning();
    }

    /** Returns the guards as text for display, or an empty string if there are none. */
    public String condition() {
        return guards.stream().map(Condition::toString).collect(joining("; "));
    }

    public Behaviour behaviour() {
        return new Behaviour(guards.stream().map(Condition::behaviour).toList(), Operation.behaviours(operations));
    }

    public Stream<Operation> operations(Operation.Kind kind) {
        return operations.stream().filter(operation -> operation.kind() == kind);
    }

    public List<String> names(Operation.Kind kind) {
        return operations(kind).map(Operation::name).toList();
    }

    /** Returns the triggers that the operations raise, in order. */
    public List<Integer> raised() {
        if (operations.isEmpty()) {
            return List.of();
        }
        List<Integer> raised = new ArrayList<>();
        for (Operation operation : operations) {
            if (operation.kind() == Operation.Kind.RAISE && operation.subject() >= 0) {
                raised.add(operation.subject());
            }
        }
        return raised;
    }

    /** Returns the entries of each {@code set} and each payload whose value may be outside its field's bounds. */
    public List<Assignment> entriesThatMayOverflow() {
        List<Expr> known = new ArrayList<>(Lists.map(guards, Condition::expression));
        List<Assignment> found = new ArrayList<>();
        for (Operation operation : operations) {
            // The context is read afresh, so a guard says nothing of it here.
            operation.entries().stream()
                    .filter(entry ->
                            !ValueRange.staysWithinBounds(entry, JavaQueries.areIn(entry.value()) ? List.of() : known))
                    .forEach(found::add);
            operation
                    .assignments()
                    .forEach(entry -> known.removeIf(guard -> guard.reads().contains(entry.target())));
        }
        return found;
    }
}
