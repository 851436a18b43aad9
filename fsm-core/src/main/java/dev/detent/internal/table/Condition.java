package dev.detent.internal.table;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Formula;
import dev.detent.internal.expr.Meanings;
import org.jspecify.annotations.Nullable;

/** A checked guard. */
public record Condition(Expr expression, Meanings.Meaning meaning, Formula written) {
    /** The Java guard's name if it only calls one; else the expression. */
    public String name() {
        return written.loneJavaGuard().orElseGet(written::text);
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
                && expression.equals(condition.expression);
    }

    @Override
    public String toString() {
        return written.text();
    }
}
