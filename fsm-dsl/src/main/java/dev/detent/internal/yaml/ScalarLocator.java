package dev.detent.internal.yaml;

import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.yaml.YamlNode.Scalar;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the position in the file of each character of a scalar, so that a finding can point inside an expression. The
 * value is divided into segments that appear unchanged in the file. Escapes and folded lines separate the segments.
 */
final class ScalarLocator {
    private final String value;
    private final String file;
    private final IntStream.Builder segmentStartsInValue = IntStream.builder();
    private final IntStream.Builder segmentStartsInFile = IntStream.builder();
    private int shift = -1;

    private ScalarLocator(Scalar scalar) {
        value = scalar.text();
        file = scalar.place().source().text();
    }

    static SourceExcerpt of(Scalar scalar) {
        String text = scalar.text();
        SourceSpan start = scalar.place();
        int quotes = scalar.plain() ? 0 : 1;
        if (scalar.end() - scalar.offset() == text.length() + 2 * quotes
                && text.codePointCount(0, text.length()) == text.length()
                && start.source().text().startsWith(text, scalar.offset() + quotes)
                && text.indexOf('\n') < 0) {
            return new SourceExcerpt(
                    text, offset -> new SourceSpan(start.source(), start.line(), start.column() + quotes + offset, 1));
        }
        ScalarLocator locator = new ScalarLocator(scalar);
        locator.align(scalar.offset() + quotes, scalar.end(), locator.file.charAt(scalar.offset()) == '"');
        int[] inValue = locator.segmentStartsInValue.build().toArray();
        int[] inFile = locator.segmentStartsInFile.build().toArray();
        int end = scalar.end();
        return new SourceExcerpt(text, offset -> {
            int found = Arrays.binarySearch(inValue, offset);
            int segment = found >= 0 ? found : -found - 2;
            return SourceSpan.at(start.source(), Math.min(end, inFile[segment] + offset - inValue[segment]));
        });
    }

    /**
     * Scans the scalar's text in the file, skips the characters that are not in its value, and records where each
     * segment starts.
     */
    private void align(int from, int to, boolean hasEscapes) {
        int matched = 0;
        int at = from;
        while (at < to && matched < value.length()) {
            char written = file.charAt(at);
            char code = hasEscapes && written == '\\' ? file.charAt(at + 1) : '\n';
            if (code != '\n' && code != '\r') {
                recordPosition(matched, at);
                matched += code == 'U' ? Character.charCount(value.codePointAt(matched)) : 1;
                at += switch (code) {
                    case 'x' -> 4;
                    case 'u' -> 6;
                    case 'U' -> 10;
                    default -> 2;
                };
            } else {
                if (isSame(written, value.charAt(matched))) {
                    recordPosition(matched++, at);
                }
                at++;
            }
        }
        recordPosition(matched, at);
    }

    private void recordPosition(int inValue, int inFile) {
        if (inFile - inValue != shift) {
            shift = inFile - inValue;
            segmentStartsInValue.add(inValue);
            segmentStartsInFile.add(inFile);
        }
    }

    private static boolean isSame(char written, char value) {
        return written == value || (Character.isWhitespace(written) && Character.isWhitespace(value));
    }
}
