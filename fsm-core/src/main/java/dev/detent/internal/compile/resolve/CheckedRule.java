package dev.detent.internal.compile.resolve;

import dev.detent.internal.definition.Rule;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.pattern.EventPattern;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
     * @param messages the symbol of each message that the pattern names
     * @param required true if runs must match the pattern, and false if they must not
     */
    public record Matching(
            EventPattern pattern, Map<Integer, Integer> entries, Map<String, Integer> messages, boolean required)
            implements Test {}

    /** The test of an {@code invariant}, whose state is {@link StateHierarchy#ROOT} if it applies everywhere. */
    public record Holding(Expr condition, int state) implements Test {
        /** Returns whether the condition must be true at rest in the configuration. */
        public boolean appliesIn(Table table, Configuration configuration) {
            return state == StateHierarchy.ROOT || table.hierarchy().isActive(state, configuration.states());
        }
    }

    /** The test of an {@code eventually} rule, with the numbers of its states. */
    public record Reaching(
            int from, List<Integer> targets, @Nullable Duration within) implements Test {}

    public String name() {
        return written.name().text();
    }

    /** Returns the expressions of the rule, whose fields a search must follow. */
    public List<Expr> conditions() {
        return Stream.concat(
                        Stream.ofNullable(given),
                        test instanceof Holding holding ? Stream.of(holding.condition()) : Stream.empty())
                .toList();
    }
}
