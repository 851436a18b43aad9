package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.expr.logic.GuardSemantics;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a caller can observe of an edge, apart from where it leads.
 *
 * @param guards all must hold, and are asked in this order. Only transitions of several regions give more than one
 * @param operations the exit, transition and entry effects, in the order in which they run
 */
public record Label(List<Condition> guards, List<Operation> operations) {
    /** Equal for labels that behave alike: their guards are compared by meaning. */
    public record Behaviour(List<Condition.Behaviour> guards, List<Object> operations) {}

    public boolean isGuarded() {
        return !guards.isEmpty();
    }

    /** The last guard: the one that sets this edge apart from those that share the others. */
    public @Nullable Condition guard() {
        return guards.isEmpty() ? null : guards.get(guards.size() - 1);
    }

    /** The meaning of {@link #guard()}. */
    public GuardSemantics.Denotation meaning() {
        Condition guard = guard();
        return guard == null ? GuardSemantics.ALWAYS : guard.meaning();
    }

    /** The guards for a reader; empty if there are none. */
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

    /** The triggers that it queues, in order. */
    public List<Integer> raised() {
        List<Integer> raised = new ArrayList<>();
        for (Operation operation : operations) {
            if (operation.kind() == Operation.Kind.RAISE && operation.subject() >= 0) {
                raised.add(operation.subject());
            }
        }
        return raised;
    }
}
