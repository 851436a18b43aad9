package dev.detent.internal.cli;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.pattern.PatternAtom;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part of a pattern's text that is printed on one row: a line, or a piece of a line that is too wide.
 *
 * @param line the number of the line in the pattern, from 1
 * @param start the offset in the pattern of the segment's first char
 * @param text the segment as it is printed, with one char for each char of the pattern
 */
record PatternSegment(int line, int start, String text) {
    private static final int MAX_WIDTH = 72;
    private static final Pattern LINE = Pattern.compile("([^\\r\\n]*)(?:\\r\\n?|\\n|\\z)");

    /** Returns the segments of a pattern in written order. An empty line has no segment. */
    static List<PatternSegment> split(String pattern) {
        List<PatternSegment> segments = new ArrayList<>();
        Matcher lines = LINE.matcher(pattern);
        for (int line = 1; lines.find(); line++) {
            String text = MessageText.printable(lines.group(1).replace('\t', ' '));
            int from = 0;
            while (from < text.length()) {
                int to = wrapOffset(text, from);
                segments.add(new PatternSegment(line, lines.start() + from, text.substring(from, to)));
                from = to;
            }
        }
        return segments;
    }

    /** Returns the end offset of the row that starts at {@code from}. A row breaks after a space if it has one. */
    private static int wrapOffset(String text, int from) {
        int width = 0;
        int afterSpace = from;
        for (int at = from; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            width += MessageText.width(Character.toString(text.codePointAt(at)));
            if (width > MAX_WIDTH) {
                return afterSpace > from ? afterSpace : at;
            }
            if (text.charAt(at) == ' ') {
                afterSpace = at + 1;
            }
        }
        return text.length();
    }

    int end() {
        return start + text.length();
    }

    boolean overlaps(PatternAtom atom) {
        return atom.start() < end() && atom.end() > start;
    }

    /** Returns a row with carets under each atom that this segment shows. The atoms must be in written order. */
    String carets(List<PatternAtom> atoms) {
        StringBuilder row = new StringBuilder();
        int at = 0;
        for (PatternAtom atom : atoms) {
            if (overlaps(atom)) {
                int from = Math.max(atom.start(), start) - start;
                int to = Math.min(atom.end(), end()) - start;
                row.append(" ".repeat(MessageText.width(text.substring(at, from))));
                row.append("^".repeat(Math.max(1, MessageText.width(text.substring(from, to)))));
                at = to;
            }
        }
        return row.toString();
    }
}
