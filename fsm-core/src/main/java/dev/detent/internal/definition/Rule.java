package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What must hold of every run.
 *
 * @param place of the key that says what kind it is
 * @param given a guard over the starting data, if the rule is only about some instances
 */
public record Rule(
        Name name, SourceSpan place, Claim claim, @Nullable ParsedExpression given) {
    /** What a rule says. */
    public sealed interface Claim {
        /** Returns the claim in words that do not depend on where it was written. */
        String text();
    }

    /** No step leaves the one state and later enters the other. */
    public record Forbid(Name from, Name to) implements Claim {
        @Override
        public String text() {
            return "forbid " + List.of(from.text(), to.text());
        }
    }

    /** No stretch of a run matches. */
    public record Never(SourceExcerpt pattern) implements Claim {
        @Override
        public String text() {
            return "never " + pattern.text();
        }
    }

    /** Each run that rests in an accepting state matches as a whole. */
    public record Must(SourceExcerpt pattern) implements Claim {
        @Override
        public String text() {
            return "must " + pattern.text();
        }
    }
}
