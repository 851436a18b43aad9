package dev.detent.internal.table;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.logic.GuardSemantics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A checked guard.
 *
 * @param reason what the caller is told if it refuses
 */
public record Condition(
        Expr expression,
        GuardSemantics.Denotation meaning,
        ParsedExpression written,
        @Nullable String reason) {
    /** Equal for guards that behave alike. */
    public record Behaviour(
            GuardSemantics.Denotation meaning, @Nullable String reason) {}

    public Behaviour behaviour() {
        return new Behaviour(meaning, reason);
    }

    /** The Java guard's name if it only calls one; else the expression. */
    public String name() {
        return written.loneJavaGuard().orElseGet(written::text);
    }

    /** The same guard where it is known to be false, so that it need not run to refuse. */
    public Condition refuted() {
        return new Condition(new Expr.Literal(Type.BOOL, false), GuardSemantics.NEVER, written, reason);
    }

    /** An expression can be large, and is hashed for each of its transition's sources. */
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
