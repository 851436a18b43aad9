package dev.detent.internal.expr;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes the string literals of expressions. */
public final class StringLiterals {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u[0-9a-fA-F]{4}|.)", Pattern.DOTALL);
    private static final Map<String, String> SHORT =
            Map.of("\\", "\\", "\"", "\"", "'", "'", "n", "\n", "r", "\r", "t", "\t");

    private StringLiterals() {}

    /** Returns the value of a literal that is given with its quotes, or empty if the literal has an unknown escape. */
    public static Optional<String> read(String literal) {
        Matcher escapes = ESCAPE.matcher(literal.substring(1, literal.length() - 1));
        StringBuilder value = new StringBuilder();
        while (escapes.find()) {
            String code = escapes.group(1);
            String unescaped = code.length() == 5
                    ? String.valueOf((char) Integer.parseInt(code.substring(1), 16))
                    : SHORT.get(code);
            if (unescaped == null) {
                return Optional.empty();
            }
            escapes.appendReplacement(value, Matcher.quoteReplacement(unescaped));
        }
        return Optional.of(escapes.appendTail(value).toString());
    }

    public static String write(String value) {
        return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
