package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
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

    /**
     * Claims that a condition on the data is true whenever the instance is at rest, and in the state if one is named.
     */
    public record Invariant(
            ParsedExpression condition, @Nullable Name state) implements Claim {
        @Override
        public String text() {
            return "invariant " + condition.text() + (state == null ? "" : " in " + state.text());
        }
    }

    /**
     * Claims that once {@code from} is entered, a run can always still enter one of the targets.
     *
     * @param within the time in which the timers must force that, or null
     */
    public record Eventually(
            Name from, List<Name> targets, @Nullable Duration within) implements Claim {
        @Override
        public String text() {
            return "from " + from.text() + " eventually " + Name.texts(targets)
                    + (within == null ? "" : " within " + within);
        }
    }

    /** Claims that every run that comes to rest in an accepting state matches the pattern as a whole. */
    public record Must(SourceExcerpt pattern) implements Claim {
        @Override
        public String text() {
            return "must " + pattern.text();
        }
    }

    /** Returns this rule with each of its expressions replaced. */
    public Rule withExpressions(UnaryOperator<ParsedExpression> replacement) {
        return new Rule(
                name,
                place,
                claim instanceof Invariant own ? new Invariant(replacement.apply(own.condition()), own.state()) : claim,
                given == null ? null : replacement.apply(given));
    }
}
