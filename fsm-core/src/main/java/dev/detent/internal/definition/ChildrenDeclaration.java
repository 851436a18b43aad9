package dev.detent.internal.definition;

import dev.detent.internal.expr.ParsedExpression;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The child instances that a state starts, as they were written.
 *
 * @param each the list that has an item for each child, or null for a single child
 * @param key the expression that gives each child's key, or null for its position
 * @param data the starting data of each child
 * @param until how many children must count for the state to be done, or {@link #ALL}
 * @param failOn the final states in which a child does not count
 * @param abandons whether the children run on after the state has been left
 */
public record ChildrenDeclaration(
        Name workflow,
        @Nullable ParsedExpression each,
        @Nullable ParsedExpression key,
        List<Effect.Update> data,
        int until,
        List<Name> failOn,
        boolean abandons) {
    public static final int ALL = 0;

    /** Returns a copy of this declaration with each of its expressions replaced. */
    public ChildrenDeclaration withExpressions(UnaryOperator<ParsedExpression> replacement) {
        return new ChildrenDeclaration(
                workflow,
                each == null ? null : replacement.apply(each),
                key == null ? null : replacement.apply(key),
                data.stream()
                        .map(entry -> new Effect.Update(entry.field(), replacement.apply(entry.value())))
                        .toList(),
                until,
                failOn,
                abandons);
    }
}
