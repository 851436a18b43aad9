package dev.detent.internal.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * Gives SnakeYAML's scanner a text that is all in memory. Its own reader copies the token so far after every 1,024
 * characters, so that a long word, comment or line of a block takes quadratic time.
 *
 * <p>Indexes count chars, and columns code points. The scanner takes each half of a surrogate pair for a letter, as it
 * would the whole. Nothing here checks that the text is printable.
 *
 * <p>JSON may have tabs between its tokens. The scanner of SnakeYAML 2.4 skips none of those tabs, and later ones skip
 * only some. So between brackets, a tab looks like a space to {@link #peek}. The scanner copies a value with {@link
 * #prefix}, which keeps the tabs within it.
 */
final class TextReader extends StreamReader {
    /** A mark's own excerpt is never shown. */
    private static final int[] NO_EXCERPT = {};

    private final String text;
    private int index;
    private int line;
    private int column;

    /** The scanner passes a bracket with {@code forward(1)} only if the bracket opens or closes a list or a map. */
    private int openBrackets;

    /** The latest. One token mostly ends where the next starts, and marks are much of what loading allocates. */
    private Mark mark = new Mark("", 0, 0, 0, NO_EXCERPT, 0);

    TextReader(String text) {
        super("");
        this.text = text;
    }

    /** Returns a reader of a whole file. As in JSON, tabs may stand before and after a file that is one map. */
    static TextReader ofFile(String text) {
        String body = text.strip();
        if (!body.startsWith("{") || !body.endsWith("}")) {
            return new TextReader(text);
        }
        int start = text.indexOf('{');
        return new TextReader(text.substring(0, start).replace('\t', ' ')
                + body
                + text.substring(start + body.length()).replace('\t', ' '));
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        char next = ahead < text.length() - index ? text.charAt(index + ahead) : '\0';
        // After a backslash, the scanner takes the value of an escape from the character that it peeks at.
        return next == '\t' && openBrackets > 0 && text.charAt(index + ahead - 1) != '\\' ? ' ' : next;
    }

    @Override
    public String prefix(int length) {
        return text.substring(index, index + Math.min(length, text.length() - index));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        index += prefix.length();
        column += prefix.codePointCount(0, prefix.length());
        return prefix;
    }

    @Override
    public void forward(int length) {
        if (length == 1) {
            switch (peek()) {
                case '[', '{' -> openBrackets++;
                case ']', '}' -> openBrackets--;
                default -> {}
            }
        }
        for (int i = 0; i < length && index < text.length(); i++) {
            char passed = text.charAt(index++);
            if (Constant.LINEBR.has(passed) || (passed == '\r' && peek() != '\n')) {
                line++;
                column = 0;
            } else if (passed != '\uFEFF' && !Character.isLowSurrogate(passed)) {
                column++;
            }
        }
    }

    @Override
    public Mark getMark() {
        if (mark.getIndex() != index) {
            mark = new Mark("", index, line, column, NO_EXCERPT, 0);
        }
        return mark;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    @Override
    public int getColumn() {
        return column;
    }
}
