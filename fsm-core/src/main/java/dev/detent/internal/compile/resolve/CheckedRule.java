package dev.detent.internal.compile.resolve;

import dev.detent.internal.definition.Rule;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.pattern.EventPattern;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rule with its names resolved, and its pattern compiled. */
public record CheckedRule(Rule written, @Nullable Expr given, Test test) {
    /** What is held against each run. */
    public sealed interface Test {}

    /** Two states' numbers. */
    public record Crossing(int from, int to) implements Test {}

    /**
     * A pattern whose first symbols are the events' numbers.
     *
     * @param entries the symbol of each state that it names
     * @param required whether runs must match, rather than must not
     */
    public record Matching(EventPattern pattern, Map<Integer, Integer> entries, boolean required) implements Test {}
}
