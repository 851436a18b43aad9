package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A claim about every run of a workflow.
 *
 * @param place the location of the key that gives the rule's kind
 * @param given a condition on the starting data if the rule applies only to some instances, or else null
 */
public record Rule(
        Name name, SourceSpan place, Claim claim, @Nullable ParsedExpression given) {
    /** The property that a rule asserts. */
    public sealed interface Claim {
        /** Returns the claim in words that do not depend on where it was written. */
        String text();
    }

    /** Claims that no single step exits the state {@code from} and later enters the state {@code to}. */
    public record Forbid(Name from, Name to) implements Claim {
        @Override
        public String text() {
            return "forbid " + List.of(from.text(), to.text());
        }
    }

    /** Claims that no contiguous part of any run matches the pattern. */
    public record Never(SourceExcerpt pattern) implements Claim {
        @Override
        public String text() {
            return "never " + pattern.text();
        }
    }

    /** Claims that every run that comes to rest in an accepting state matches the pattern as a whole. */
    public record Must(SourceExcerpt pattern) implements Claim {
        @Override
        public String text() {
            return "must " + pattern.text();
        }
    }
}
