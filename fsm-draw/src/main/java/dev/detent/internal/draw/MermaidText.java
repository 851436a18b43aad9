package dev.detent.internal.draw;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Escapes text for Mermaid, which interprets a label three times: with its own grammar, as Markdown and as HTML.
 * Mermaid has no quoting that protects against all three, so every character that is not known to be harmless in its
 * position becomes an entity code such as {@code #60;}.
 */
final class MermaidText {
    private static final String KEYWORD = "direction";

    private MermaidText() {}

    static String of(List<String> lines) {
        return lines.stream().map(MermaidText::of).collect(joining("<br>"));
    }

    private static String of(String line) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < line.length(); at = line.offsetByCodePoints(at, 1)) {
            int c = line.codePointAt(at);
            if (isHarmless(line, at)) {
                text.appendCodePoint(c);
            } else {
                text.append('#').append(c).append(';');
            }
        }
        return line.isEmpty() ? "#32;" : text.toString();
    }

    private static boolean isHarmless(String line, int at) {
        int c = line.codePointAt(at);
        boolean first = at == 0;
        char before = first ? ' ' : line.charAt(at - 1);
        char after = at + 1 < line.length() ? line.charAt(at + 1) : ' ';
        return switch (c) {
            case ',', '/', '?', '\'', '!', ']' -> true;
            // Mermaid obeys "direction LR" wherever the words appear, even between quotes.
            case ' ' ->
                before != ' '
                        && after != ' '
                        && !line.regionMatches(true, at - KEYWORD.length(), KEYWORD, 0, KEYWORD.length());
            case '_' -> Character.isLetterOrDigit(before) && Character.isLetterOrDigit(after);
            // "[[fork]]" and "[*]" are keywords, "[a](b)" is a link, and "1. a" and "- a" are lists.
            case '[' -> before != '[';
            case '(' -> before != ']';
            case '.', ')' -> !Character.isDigit(before) || after != ' ';
            case '-', '+', '=', '>', '|' -> !first && before != '-';
            // Mermaid uses these characters as placeholders for entity codes while it parses.
            case '\uFB02', '\u00B0', '\u00B6' -> false;
            default -> Character.isLetterOrDigit(c) || (c > 0xA0 && !Character.isSpaceChar(c) && c != 0xFEFF);
        };
    }
}
