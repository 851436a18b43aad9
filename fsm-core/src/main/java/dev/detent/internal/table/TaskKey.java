package dev.detent.internal.table;

import dev.detent.internal.expr.Expr;
import org.jspecify.annotations.Nullable;

/**
 * The checked {@code key} of a task: a string or an int that reads only data and context fields. Two keys are equal if
 * their expressions are, regardless of spacing.
 *
 * @param text the expression as it was written
 */
public record TaskKey(Expr expression, String text) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskKey key && expression.equals(key.expression);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
