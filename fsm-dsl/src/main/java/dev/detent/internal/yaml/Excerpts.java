package dev.detent.internal.yaml;

import dev.detent.internal.diagnostic.Excerpt;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.yaml.YamlNode.Scalar;

/** Finds where in the file each character of a scalar stands, so that a finding can point inside an expression. */
final class Excerpts {
    private Excerpts() {}

    static Excerpt of(Scalar scalar) {
        String text = scalar.text();
        Place start = scalar.place();
        String written = scalar.written();
        int quotes = scalar.plain() ? 0 : 1;
        if (written == null) {
            return new Excerpt(
                    text,
                    offset -> new Place(
                            start.source(), start.line(), start.column() + quotes + text.codePointCount(0, offset), 1));
        }
        return new Excerpt(text, offset -> align(scalar, written.codePoints().toArray(), offset));
    }

    /** For a scalar with escapes or line breaks: walks the text as written, and skips what its value does not have. */
    private static Place align(Scalar scalar, int[] written, int offset) {
        Place start = scalar.place();
        int[] value = scalar.text().codePoints().toArray();
        int wanted = scalar.text().codePointCount(0, offset);
        int line = start.line();
        int column = start.column();
        int matched = 0;
        for (int i = 0; i < written.length; i++) {
            boolean opening = i == 0 && !scalar.plain();
            boolean escape =
                    written[0] == '"' && written[i] == '\\' && written[i + 1] != '\n' && written[i + 1] != '\r';
            if (!opening
                    && (escape || matched == value.length || isSame(written[i], value[matched]))
                    && matched++ == wanted) {
                break;
            }
            if (escape) {
                int rest = switch (written[i + 1]) {
                    case 'x' -> 3;
                    case 'u' -> 5;
                    case 'U' -> 9;
                    default -> 1;
                };
                i += rest;
                column += 1 + rest;
                continue;
            }
            boolean breaks =
                    written[i] == '\n' || (written[i] == '\r' && (i + 1 == written.length || written[i + 1] != '\n'));
            line += breaks ? 1 : 0;
            column = breaks ? 1 : column + 1;
        }
        return matched >= wanted ? new Place(start.source(), line, column, 1) : start;
    }

    private static boolean isSame(int written, int value) {
        return written == value || (Character.isWhitespace(written) && Character.isWhitespace(value));
    }
}
