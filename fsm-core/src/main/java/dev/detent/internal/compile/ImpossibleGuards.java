package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Label;
import java.util.Optional;

/** Finds guards that no values make true. */
final class ImpossibleGuards {
    private ImpossibleGuards() {}

    static void check(Chart chart, Findings findings) {
        for (Link link : chart.links()) {
            // Payloads differ, and a guard that can hold for one of its events has a use.
            if (link.labels().values().stream()
                    .anyMatch(label -> !label.meaning().isImpossible())) {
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
                                    .orElse("check its comparisons, and the fields' min and max"),
                            () -> Trace.NONE);
                }
            }
        }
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
