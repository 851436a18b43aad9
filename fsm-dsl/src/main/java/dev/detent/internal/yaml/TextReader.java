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
 */
final class TextReader extends StreamReader {
    /** A mark's own excerpt is never shown. */
    private static final int[] NO_EXCERPT = {};

    private final String text;
    private int index;
    private int line;
    private int column;

    /** The latest. One token mostly ends where the next starts, and marks are much of what loading allocates. */
    private Mark mark = new Mark("", 0, 0, 0, NO_EXCERPT, 0);

    TextReader(String text) {
        super("");
        this.text = text;
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        return ahead < text.length() - index ? text.charAt(index + ahead) : '\0';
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
