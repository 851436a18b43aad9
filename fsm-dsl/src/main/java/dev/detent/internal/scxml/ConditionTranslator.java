package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.input.ReadingBudget;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a {@code cond} that combines {@code In()} tests as a guard that combines {@code active()} tests. */
final class ConditionTranslator {
    /**
     * Matches a token where an operand is expected. The quotes around the id in {@code In()} are optional, because the
     * null data model of the SCXML standard writes the id without quotes.
     */
    private static final Pattern OPERAND = Pattern.compile("\\s*+(?:(?<not>!|not\\b)|\\("
            + "|true|false|In\\s*+\\(\\s*+(?<quote>['\"]?+)(?<id>[^\\s'\"()\\\\]++)\\k<quote>\\s*+\\))");

    private static final Pattern OPERATOR = Pattern.compile("\\s*+(&&|\\|\\||\\))");

    private ConditionTranslator() {}

    /** Returns the guard for a {@code cond} attribute, or empty after reporting why it cannot be translated. */
    static Optional<ParsedExpression> read(Attribute cond, ReadingBudget budget, Findings findings) {
        String written = cond.value().text().strip();
        SourceSpan place = cond.valuePlace();
        Optional<String> guard = rewrite(written);
        if (guard.isEmpty()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    place,
                    "the condition " + quote(written) + " is not supported",
                    "a condition is made of In('id'), true, false, !, &&, || and parentheses");
        }
        return guard.flatMap(text -> budget.parse(new SourceExcerpt(text, offset -> place)));
    }

    private static Optional<String> rewrite(String written) {
        StringBuilder guard = new StringBuilder();
        Matcher operand = OPERAND.matcher(written);
        Matcher operator = OPERATOR.matcher(written);
        boolean wantsOperand = true;
        int open = 0;
        int at = 0;
        while (at < written.length() && open >= 0) {
            Matcher token = wantsOperand ? operand : operator;
            if (!token.region(at, written.length()).lookingAt()) {
                return Optional.empty();
            }
            at = token.end();
            String text = wantsOperand ? translateOperand(operand) : operator.group(1);
            boolean joins = text.equals("&&") || text.equals("||");
            guard.append(joins ? " " + text + " " : text);
            open += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
            wantsOperand = joins || text.equals("!") || text.equals("(");
        }
        return wantsOperand || open != 0 ? Optional.empty() : Optional.of(guard.toString());
    }

    private static String translateOperand(Matcher operand) {
        String id = operand.group("id");
        if (id != null) {
            return "active(" + StringLiterals.write(id) + ")";
        }
        return operand.group("not") != null ? "!" : operand.group().strip();
    }
}
