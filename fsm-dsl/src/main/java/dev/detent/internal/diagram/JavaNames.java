package dev.detent.internal.diagram;

import java.util.Locale;
import java.util.regex.Pattern;

/** Makes the names of Java methods from prose and from code. */
final class JavaNames {
    private static final int MAX_WORDS = 10;
    private static final Pattern TOKEN =
            Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}]*+|[<>=!]=|&&|\\|\\||[<>=!\u2264\u2265\u2260]");

    private JavaNames() {}

    /** Returns a name such as {@code totalAbove100} for {@code total > 100}, or an empty one if there are no words. */
    static String camelCase(String text) {
        StringBuilder name = new StringBuilder();
        TOKEN.matcher(text)
                .results()
                .limit(MAX_WORDS)
                .map(token -> word(token.group()))
                .forEach(word -> {
                    String rest = word.substring(word.offsetByCodePoints(0, 1));
                    int first = word.codePointAt(0);
                    name.appendCodePoint(name.isEmpty() ? Character.toLowerCase(first) : Character.toUpperCase(first))
                            .append(rest.equals(rest.toUpperCase(Locale.ROOT)) ? rest.toLowerCase(Locale.ROOT) : rest);
                });
        return name.isEmpty() || Character.isLetter(name.codePointAt(0)) ? name.toString() : "is" + name;
    }

    private static String word(String token) {
        return switch (token) {
            case "<" -> "below";
            case ">" -> "above";
            case "<=", "\u2264" -> "atMost";
            case ">=", "\u2265" -> "atLeast";
            case "=", "==" -> "is";
            case "!=", "\u2260" -> "isNot";
            case "!" -> "not";
            case "&&" -> "and";
            case "||" -> "or";
            default -> token;
        };
    }
}
