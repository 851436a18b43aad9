package dev.detent.internal.table;

import dev.detent.internal.expr.Meanings;
import dev.detent.internal.model.Effect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a caller can observe of an edge, apart from where it leads.
 *
 * @param operations the exit, transition and entry effects, in the order in which they run
 */
public record Label(@Nullable Condition guard, @Nullable String reason, List<Operation> operations) {
    /** Equal for labels that behave alike: their guards are compared by meaning. */
    public record Behaviour(
            Meanings.Meaning guard, @Nullable String reason, List<Object> operations) {}

    public boolean isGuarded() {
        return guard != null;
    }

    public Meanings.Meaning meaning() {
        return guard == null ? Meanings.ALWAYS : guard.meaning();
    }

    public Behaviour behaviour() {
        return new Behaviour(meaning(), reason, Operation.behaviours(operations));
    }

    public List<String> names(Effect.Kind kind) {
        return operations.stream()
                .filter(operation -> operation.kind() == kind)
                .map(Operation::name)
                .toList();
    }

    /** The same guard and reason, with other operations. */
    public Label running(List<Operation> others) {
        return new Label(guard, reason, others);
    }
}
