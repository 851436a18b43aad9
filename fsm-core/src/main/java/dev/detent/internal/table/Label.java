package dev.detent.internal.table;

import dev.detent.internal.model.Effect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a caller can observe of an edge, apart from where it leads.
 *
 * @param operations the exit, transition and entry effects, in the order in which they run
 */
public record Label(@Nullable String guard, @Nullable String reason, List<Operation> operations) {
    public boolean isGuarded() {
        return guard != null;
    }

    public List<String> names(Effect.Kind kind) {
        return Operation.names(operations, kind);
    }
}
