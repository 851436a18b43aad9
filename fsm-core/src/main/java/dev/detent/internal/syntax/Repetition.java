package dev.detent.internal.syntax;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.automata.Regex;

/** The postfix operators that token patterns and event patterns share. */
public final class Repetition {
    private Repetition() {}

    /**
     * Applies {@code *}, {@code +}, {@code ?}, or a count in braces: {@code {n}}, {@code {n,}} or {@code {n,m}}.
     *
     * @param offset where the operator is in its text
     * @throws SyntaxException if the count is malformed
     */
    public static Regex apply(Regex body, String operator, int offset) {
        return switch (operator) {
            case "*" -> body.repeat(0, Regex.UNBOUNDED);
            case "+" -> body.repeat(1, Regex.UNBOUNDED);
            case "?" -> body.repeat(0, 1);
            default -> counted(body, operator, offset);
        };
    }

    private static Regex counted(Regex body, String operator, int offset) {
        String inside = operator.substring(1, operator.length() - 1);
        int comma = inside.indexOf(',');
        int min = number(comma < 0 ? inside : inside.substring(0, comma));
        String upper = inside.substring(comma + 1);
        boolean open = upper.isBlank();
        int max = open ? min : number(upper);
        if (min < 0 || max < 0) {
            throw new SyntaxException(
                    "expected a count such as {2}, {2,} or {2,5}, but found " + quote(operator),
                    offset,
                    operator.length());
        }
        if (max < min) {
            throw new SyntaxException(
                    "the count " + quote(operator) + " has a minimum that is greater than its maximum",
                    offset,
                    operator.length());
        }
        return body.repeat(min, open ? Regex.UNBOUNDED : max);
    }

    /**
     * Returns the number in the text, or -1 if the text is not a number. A number that is too large for an int becomes
     * {@code Integer.MAX_VALUE}, and so exceeds every limit.
     */
    private static int number(String text) {
        String digits = text.strip();
        long value = 0;
        for (int index = 0; index < digits.length(); index++) {
            char digit = digits.charAt(index);
            if (digit < '0' || digit > '9') {
                return -1;
            }
            value = Math.min(Integer.MAX_VALUE, value * 10 + (digit - '0'));
        }
        return digits.isEmpty() ? -1 : (int) value;
    }
}
