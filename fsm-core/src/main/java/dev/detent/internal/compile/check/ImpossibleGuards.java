package dev.detent.internal.compile.check;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.ActiveStateSubstitution;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.StateHierarchy;
import java.util.Optional;

/** Finds guards that no values make true. */
public final class ImpossibleGuards {
    private ImpossibleGuards() {}

    public static void check(Chart chart, Findings findings) {
        for (ResolvedTransition link : chart.links()) {
            // Payloads differ, and a guard that can hold for one of its events has a use.
            if (link.labels().values().stream().anyMatch(label -> canHold(chart, link, label))) {
                continue;
            }
            for (Label label : link.labels().values()) {
                Condition guard = label.guard();
                if (guard != null) {
                    findings.add(
                            DiagnosticCode.IMPOSSIBLE_GUARD,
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

    private static boolean canHold(Chart chart, ResolvedTransition link, Label label) {
        Condition guard = label.guard();
        if (guard == null
                || link.fromAny()
                || link.sources().isEmpty()
                || ActiveStateSubstitution.statesIn(guard.expression()).isEmpty()) {
            return !label.meaning().isImpossible();
        }
        return link.sources().stream()
                .map(source -> ActiveStateSubstitution.substitute(
                        guard.expression(), state -> isActiveWith(chart.tree(), source, state)))
                .anyMatch(settled -> !chart.typing().meanings().of(settled).isImpossible());
    }

    /** Whether a state is active while the source is; empty if it may or may not be. */
    private static Optional<Boolean> isActiveWith(StateHierarchy tree, int source, int state) {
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
                                + NameSuggester.help(text, read.field().allowed(), "allowed values"));
                    }
                }
            }
        }
        return apply.operands().stream()
                .flatMap(operand -> strayValue(operand).stream())
                .findFirst();
    }
}
