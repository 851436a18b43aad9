package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.model.Effect;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One instruction of an edge.
 *
 * @param name its action, event or message; empty for a {@code set}
 * @param assignments the entries of a {@code set}; else empty
 */
public record Operation(Effect.Kind kind, String name, List<Assignment> assignments) {
    /** Equal for operations that do the same, however their expressions were spaced or their entries ordered. */
    public Object behaviour() {
        return kind == Effect.Kind.SET
                ? assignments.stream().collect(Collectors.toMap(Assignment::target, Assignment::value))
                : this;
    }

    public static List<Object> behaviours(List<Operation> operations) {
        return operations.stream().map(Operation::behaviour).toList();
    }

    @Override
    public String toString() {
        return Words.kebab(kind) + " " + name
                + assignments.stream().map(Assignment::toString).collect(joining(", "));
    }
}
