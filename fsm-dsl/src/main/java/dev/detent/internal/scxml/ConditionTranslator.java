package dev.detent.internal.scxml;

import dev.detent.internal.expr.StringLiterals;
import java.util.Optional;
import java.util.function.Predicate;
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

    /**
     * Returns the guard, or empty if the condition is made of anything else.
     *
     * @param isVariable tests whether an id without quotes is a variable, and so is not the id of a state
     */
    static Optional<String> rewrite(String written, Predicate<String> isVariable) {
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
            if (wantsOperand && "".equals(operand.group("quote")) && isVariable.test(operand.group("id"))) {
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
