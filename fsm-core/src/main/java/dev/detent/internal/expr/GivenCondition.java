package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Expr.Origin;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that the {@code given} of a rule reads no field of the context or of an event. */
public final class GivenCondition {
    private final Map<String, Origin> origins;
    private final Findings findings;

    /**
     * Creates a check that reports to the given findings.
     *
     * @param origins where each field is declared, by name. A name that belongs both to a data field and to another
     *     field maps to the data
     */
    public GivenCondition(Map<String, Origin> origins, Findings findings) {
        this.origins = origins;
        this.findings = findings;
    }

    /** Returns whether the condition reads only data fields, after reporting each other field that it reads. */
    public boolean readsOnlyData(ParsedExpression given) {
        return readsOnlyData(given, given.tree());
    }

    private boolean readsOnlyData(ParsedExpression given, SyntaxNode node) {
        Origin origin = originOf(node);
        if (origin != null && origin != Origin.DATA) {
            findings.add(
                    DiagnosticCode.UNKNOWN_FIELD,
                    given.placeOf(node),
                    "'given' cannot read the " + MessageText.kebabCase(origin) + " field " + quote(node.text()),
                    "'given' is a condition on the starting data alone; for the rule to depend on this value,"
                            + " start the instance with it as 'data'");
            return false;
        }
        boolean onlyData = true;
        for (SyntaxNode child : node.children()) {
            onlyData &= readsOnlyData(given, child);
        }
        return onlyData;
    }

    private @Nullable Origin originOf(SyntaxNode node) {
        boolean literal = node.text().equals("true") || node.text().equals("false");
        return node.kind() == SyntaxNode.Kind.NAME && !literal ? origins.get(node.text()) : node.selectedOrigin();
    }
}
