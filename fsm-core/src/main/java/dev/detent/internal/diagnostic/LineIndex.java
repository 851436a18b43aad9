package dev.detent.internal.diagnostic;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Where the lines of a text start. Look-ups take logarithmic time, since a whole file may stand on one line. */
final class LineIndex {
    private final String text;
    private final int[] starts;

    /** The second halves of surrogate pairs, which take no column. */
    private final int[] halves;

    LineIndex(String text) {
        this.text = text;
        starts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0
                        || text.charAt(i - 1) == '\n'
                        || (text.charAt(i - 1) == '\r' && !text.startsWith("\n", i)))
                .toArray();
        halves = IntStream.range(0, text.length())
                .filter(i -> Character.isLowSurrogate(text.charAt(i)))
                .toArray();
    }

    int count() {
        return starts.length;
    }

    /** The index, from 0, of the line that has this char. */
    int indexOf(int offset) {
        return countBelow(starts, offset + 1) - 1;
    }

    int start(int index) {
        return starts[index];
    }

    /** The offset of the line's break, or of the end of the text. */
    int end(int index) {
        if (index + 1 == starts.length) {
            return text.length();
        }
        int next = starts[index + 1];
        return next - (text.startsWith("\r\n", next - 2) ? 2 : 1);
    }

    /** In code points, from 1. */
    int columnOf(int offset) {
        int start = starts[indexOf(offset)];
        return 1 + offset - start - (countBelow(halves, offset) - countBelow(halves, start));
    }

    private static int countBelow(int[] sorted, int bound) {
        int found = Arrays.binarySearch(sorted, bound);
        return found >= 0 ? found : -found - 1;
    }
}
