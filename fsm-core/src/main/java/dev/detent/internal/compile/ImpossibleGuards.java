package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Activity;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Hierarchy;
import dev.detent.internal.table.Label;
import java.util.Optional;

/** Finds guards that no values make true. */
final class ImpossibleGuards {
    private ImpossibleGuards() {}

    static void check(Chart chart, Findings findings) {
        for (Link link : chart.links()) {
            // Payloads differ, and a guard that can hold for one of its events has a use.
            if (link.labels().values().stream().anyMatch(label -> canHold(chart, link, label))) {
                continue;
            }
            for (Label label : link.labels().values()) {
                Condition guard = label.guard();
                if (guard != null) {
                    findings.add(
                            Code.IMPOSSIBLE_GUARD,
                            guard.written().place(),
                            "this guard is never true",
                            () -> strayValue(guard.expression())
                                    .orElse(
                                            label.meaning().isImpossible()
                                                    ? "check its comparisons, and the fields' min and max"
                                                    : "the source rules out what this asks of active()"),
                            () -> Trace.NONE);
                }
            }
        }
    }

    private static boolean canHold(Chart chart, Link link, Label label) {
        Condition guard = label.guard();
        if (guard == null
                || link.fromAny()
                || link.sources().isEmpty()
                || Activity.statesIn(guard.expression()).isEmpty()) {
            return !label.meaning().isImpossible();
        }
        return link.sources().stream()
                .map(source -> Activity.settle(guard.expression(), state -> isActiveWith(chart.tree(), source, state)))
                .anyMatch(settled -> !chart.typing().meanings().of(settled).isImpossible());
    }

    /** Whether a state is active while the source is; empty if it may or may not be. */
    private static Optional<Boolean> isActiveWith(Hierarchy tree, int source, int state) {
        int container = tree.container(source, state);
        if (container == state) {
            return Optional.of(true);
        }
        return !tree.isHistory(state) && (container == source || tree.isParallel(container))
                ? Optional.empty()
                : Optional.of(false);
    }

    /** Help for a comparison with a string that its field cannot be, which is most often a typo. */
    private static Optional<String> strayValue(Expr expr) {
        if (!(expr instanceof Expr.Apply apply)) {
            return Optional.empty();
        }
        for (Expr operand : apply.operands()) {
            if (operand instanceof Expr.Read read && !read.field().allowed().isEmpty()) {
                for (Expr other : apply.operands()) {
                    if (other instanceof Expr.Literal literal
                            && literal.value() instanceof String text
                            && !read.field().allowed().contains(text)) {
                        return Optional.of(quote(read.field().name()) + " is never " + quote(text) + "; "
                                + Suggestion.help(text, read.field().allowed(), "allowed values"));
                    }
                }
            }
        }
        return apply.operands().stream()
                .flatMap(operand -> strayValue(operand).stream())
                .findFirst();
    }
}
