package dev.detent.internal.table;

import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.Effect;
import java.util.List;

/** One instruction of an edge: an effect with the name of its action, event or message. */
public record Operation(Effect.Kind kind, String name) {
    public static List<Operation> of(List<Effect> effects) {
        return effects.stream()
                .map(effect -> new Operation(effect.kind(), effect.name().text()))
                .toList();
    }

    public static List<String> names(List<Operation> operations, Effect.Kind kind) {
        return operations.stream()
                .filter(operation -> operation.kind == kind)
                .map(Operation::name)
                .toList();
    }

    @Override
    public String toString() {
        return Words.kebab(kind) + " " + name;
    }
}
