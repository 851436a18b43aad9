package dev.detent.internal.compile.resolve;

import dev.detent.internal.definition.Rule;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.pattern.EventPattern;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rule with its names resolved, and its pattern compiled. */
public record CheckedRule(Rule written, @Nullable Expr given, Test test) {
    /** The condition against which each run is checked. */
    public sealed interface Test {}

    /** The test of a {@code forbid} rule, with the numbers of its two states. */
    public record ForbiddenTransition(int from, int to) implements Test {}

    /**
     * The test of a rule that has a pattern. The pattern's first symbols are the numbers of the events.
     *
     * @param entries the symbol of each state that the pattern names, by state number
     * @param required true if runs must match the pattern, and false if they must not
     */
    public record Matching(EventPattern pattern, Map<Integer, Integer> entries, boolean required) implements Test {}
}
