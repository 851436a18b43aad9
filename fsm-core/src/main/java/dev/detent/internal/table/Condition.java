package dev.detent.internal.table;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.logic.GuardSemantics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A guard that has been type-checked.
 *
 * @param reason the text that the caller receives if the guard refuses an event
 */
public record Condition(
        Expr expression,
        GuardSemantics.Denotation meaning,
        ParsedExpression written,
        @Nullable String reason) {
    /** A key that is equal for guards that behave alike. */
    public record Behaviour(
            GuardSemantics.Denotation meaning, @Nullable String reason) {}

    public Behaviour behaviour() {
        return new Behaviour(meaning, reason);
    }

    /**
     * Returns the name of the Java guard if the expression is only a call of that guard, or else the expression's text.
     */
    public String name() {
        return written.loneJavaGuard().orElseGet(written::text);
    }

    /**
     * Returns a copy of this guard whose expression is {@code false}. The copy is used where the guard is known to be
     * false, so that an event can be refused without evaluating the guard.
     */
    public Condition asAlwaysFalse() {
        return new Condition(new Expr.Literal(Type.BOOL, false), GuardSemantics.NEVER, written, reason);
    }

    /**
     * Hashes only the meaning. The expression can be large, and a guard is hashed once for each source of its
     * transition.
     */
    @Override
    public int hashCode() {
        return meaning.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition condition
                && written.equals(condition.written)
                && Objects.equals(reason, condition.reason)
                && expression.equals(condition.expression);
    }

    @Override
    public String toString() {
        return written.text();
    }
}
