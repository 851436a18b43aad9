package dev.detent.internal.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * Feeds SnakeYAML's scanner from a text that is entirely in memory. SnakeYAML's own reader copies the current token
 * after every 1,024 characters, so a long word, comment or line of a block takes quadratic time there.
 *
 * <p>Indexes count chars, and columns count code points. The scanner treats each half of a surrogate pair as a letter,
 * as it would treat the whole character. This class does not check that the text is printable.
 *
 * <p>JSON may have tabs between its tokens. The scanner of SnakeYAML 2.4 skips none of those tabs, and later versions
 * skip only some. So between brackets, {@link #peek} returns a space in place of a tab. The scanner copies a value with
 * {@link #prefix}, which keeps the tabs within the value.
 */
final class TextReader extends StreamReader {
    /** The excerpt of every mark. It is empty because diagnostics never show SnakeYAML's excerpts. */
    private static final int[] NO_EXCERPT = {};

    private final String text;
    private int index;
    private int line;
    private int column;

    /**
     * The number of brackets that are open. The count is reliable because the scanner passes a bracket with
     * {@code forward(1)} only if the bracket opens or closes a list or a map.
     */
    private int openBrackets;

    /**
     * The most recent mark, which is reused while the index stays the same. A token usually ends where the next one
     * starts, and marks are a large share of what loading allocates.
     */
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
