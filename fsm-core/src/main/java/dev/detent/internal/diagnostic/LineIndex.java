package dev.detent.internal.diagnostic;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An index of the offsets at which the lines of a text start. Finding a line or a column takes logarithmic time, which
 * matters because a whole file may be on one line.
 */
final class LineIndex {
    private final String text;
    private final int[] starts;

    /** The offsets of the second halves of surrogate pairs, which take no column. */
    private final int[] lowSurrogates;

    LineIndex(String text) {
        this.text = text;
        starts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0
                        || text.charAt(i - 1) == '\n'
                        || (text.charAt(i - 1) == '\r' && !text.startsWith("\n", i)))
                .toArray();
        lowSurrogates = IntStream.range(0, text.length())
                .filter(i -> Character.isLowSurrogate(text.charAt(i)))
                .toArray();
    }

    int count() {
        return starts.length;
    }

    /** Returns the zero-based index of the line that contains the char at this offset. */
    int indexOf(int offset) {
        return countBelow(starts, offset + 1) - 1;
    }

    int start(int index) {
        return starts[index];
    }

    /** Returns the offset of the line break that ends the line, or the length of the text for the last line. */
    int end(int index) {
        if (index + 1 == starts.length) {
            return text.length();
        }
        int next = starts[index + 1];
        return next - (text.startsWith("\r\n", next - 2) ? 2 : 1);
    }

    /** Returns the column of the char at this offset, counted in code points from 1. */
    int columnOf(int offset) {
        int start = starts[indexOf(offset)];
        return 1 + offset - start - (countBelow(lowSurrogates, offset) - countBelow(lowSurrogates, start));
    }

    private static int countBelow(int[] sorted, int bound) {
        int found = Arrays.binarySearch(sorted, bound);
        return found >= 0 ? found : -found - 1;
    }
}
