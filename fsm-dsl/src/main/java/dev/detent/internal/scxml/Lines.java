package dev.detent.internal.scxml;

import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Source;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns offsets into places in logarithmic time, since a whole document may stand on one line. */
final class Lines {
    private final Source source;
    private final int[] starts;

    /** The second halves of surrogate pairs, which take no column. */
    private final int[] halves;

    Lines(Source source) {
        this.source = source;
        String text = source.text();
        starts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0
                        || text.charAt(i - 1) == '\n'
                        || (text.charAt(i - 1) == '\r' && !text.startsWith("\n", i)))
                .toArray();
        halves = IntStream.range(0, text.length())
                .filter(i -> Character.isLowSurrogate(text.charAt(i)))
                .toArray();
    }

    Place place(int offset, int length) {
        int line = countBelow(starts, offset + 1);
        int start = starts[line - 1];
        int column = 1 + offset - start - (countBelow(halves, offset) - countBelow(halves, start));
        return new Place(source, line, column, length);
    }

    /** The place that the XML parser means by these: it counts columns in chars, and gives -1 for unknown. */
    Place reported(int line, int column) {
        int index = Math.min(Math.max(line, 1), starts.length) - 1;
        int end = index + 1 < starts.length
                ? starts[index + 1] - 1
                : source.text().length();
        return place(Math.min(starts[index] + Math.max(column, 1) - 1, end), 1);
    }

    private static int countBelow(int[] sorted, int bound) {
        int found = Arrays.binarySearch(sorted, bound);
        return found >= 0 ? found : -found - 1;
    }
}
