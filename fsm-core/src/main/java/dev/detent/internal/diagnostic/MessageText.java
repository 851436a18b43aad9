package dev.detent.internal.diagnostic;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Formats users' names and values for messages, terminals and shell commands. Quoting and escaping keep a terminal or a
 * shell from interpreting that text.
 */
public final class MessageText {
    private static final int MAX_QUOTE_LENGTH = 120;
    private static final int MAX_LISTED = 24;
    private static final Pattern SHELL_SAFE = Pattern.compile("[\\p{L}\\p{N}_@%+:,./-][\\p{L}\\p{N}_@%+=:,./-]*");

    private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}+");
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]");

    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\"\\\\\\p{Cc}\\p{Cs}\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

    /** The first and last code points of the ranges of East Asian punctuation, full-width forms and emoji. */
    private static final int[][] WIDE_SYMBOLS = {
        {0x3000, 0x303E}, {0x3099, 0x30FF}, {0xFF01, 0xFF60}, {0xFFE0, 0xFFE6},
        {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F900, 0x1F9FF}, {0x1FA70, 0x1FAFF}
    };

    private MessageText() {}

    public static String quote(String name) {
        boolean fits = name.codePointCount(0, name.length()) <= MAX_QUOTE_LENGTH;
        return "'" + (fits ? name : name.substring(0, name.offsetByCodePoints(0, MAX_QUOTE_LENGTH)) + "...") + "'";
    }

    /**
     * Returns the names quoted and joined, as in {@code 'a', 'b' and 'c'}. The last names of a long list are replaced
     * by their count.
     */
    public static String list(Collection<String> names) {
        List<String> shown = new ArrayList<>(
                names.stream().limit(MAX_LISTED).map(MessageText::quote).toList());
        if (names.size() > MAX_LISTED) {
            shown.add((names.size() - MAX_LISTED) + " more");
        }
        int last = shown.size() - 1;
        return last < 1
                ? String.join("", shown)
                : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last);
    }

    /**
     * Returns the number followed by the noun in the singular or plural, as in {@code 1 state} and {@code 2 states}.
     */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Returns the constant's name in lower case with hyphens, so {@code DEAD_END} becomes {@code dead-end}. */
    public static String kebabCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * Returns the name in lower case and without separators. This form is used to match a name with an enum constant.
     */
    public static String lettersAndDigits(String name) {
        return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /**
     * Returns the reason why a file could not be read or written. The exception's own message is not enough, because
     * most of these exceptions give only the path.
     */
    public static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return reason == null || reason.isEmpty()
                ? failure.toString()
                : reason.substring(0, 1).toLowerCase(Locale.ROOT) + reason.substring(1);
    }

    /**
     * Returns the word quoted for a shell, if it needs quoting. A control character cannot be printed, so it is written
     * as an escape.
     */
    public static String forShell(String word) {
        if (SHELL_SAFE.matcher(word).matches()) {
            return word;
        }
        return CONTROLS.matcher("'" + word.replace("'", "'\\''") + "'")
                .replaceAll(controls -> Matcher.quoteReplacement("'$'" + inOctal(controls.group()) + "''"));
    }

    private static String inOctal(String text) {
        StringBuilder escapes = new StringBuilder();
        for (byte part : text.getBytes(StandardCharsets.UTF_8)) {
            escapes.append("\\%03o".formatted(Byte.toUnsignedInt(part)));
        }
        return escapes.toString();
    }

    /** Returns the named values as a YAML map on one line, such as <code>{amount: 5, by: "a"}</code>. */
    public static String flowYaml(Map<String, ?> values) {
        return values.entrySet().stream()
                .map(entry ->
                        (SEPARATORS.matcher(entry.getKey().replace("_", "")).find()
                                        ? flowValue(entry.getKey())
                                        : entry.getKey())
                                + ": " + flowValue(entry.getValue()))
                .collect(joining(", ", "{", "}"));
    }

    /** Returns one value as {@link #flowYaml} writes it. */
    public static String flowValue(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(MessageText::flowValue).collect(joining(", ", "[", "]"));
        }
        if (value instanceof Map<?, ?> components) {
            Map<String, Object> named = new LinkedHashMap<>();
            components.forEach((name, component) -> named.put(name.toString(), component));
            return flowYaml(named);
        }
        if (value instanceof String || value instanceof Instant || value instanceof Duration) {
            return '"'
                    + NEEDS_ESCAPE
                            .matcher(value.toString())
                            .replaceAll(found ->
                                    "\\\\u%04x".formatted((int) found.group().charAt(0)))
                    + '"';
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    /**
     * Returns the text with each control character replaced by a visible character, so that a terminal does not act on
     * it.
     */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(c -> shown.appendCodePoint(c < ' ' ? '␀' + c : Character.isISOControl(c) ? '?' : c));
        return shown.toString();
    }

    /** Returns the text's width in a terminal. A combining mark takes no column; a CJK letter or emoji takes two. */
    public static int width(String text) {
        return text.codePoints().map(MessageText::columns).sum();
    }

    private static int columns(int c) {
        if (Character.getType(c) == Character.NON_SPACING_MARK) {
            return 0;
        }
        return switch (Character.UnicodeScript.of(c)) {
            case HAN, HIRAGANA, KATAKANA, HANGUL -> isHalfWidthForm(c) ? 1 : 2;
            default -> isWideSymbol(c) ? 2 : 1;
        };
    }

    private static boolean isHalfWidthForm(int c) {
        return c >= 0xFF61 && c <= 0xFFDC;
    }

    private static boolean isWideSymbol(int c) {
        for (int[] range : WIDE_SYMBOLS) {
            if (c >= range[0] && c <= range[1]) {
                return true;
            }
        }
        return false;
    }
}
