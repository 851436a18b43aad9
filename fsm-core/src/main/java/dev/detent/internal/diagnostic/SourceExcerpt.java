package dev.detent.internal.diagnostic;

import java.util.function.IntFunction;

/**
 * A pattern or an expression as it was written.
 *
 * @param placeAt maps a char offset, from 0 to the text's length inclusive, to its place in the source
 */
public record SourceExcerpt(String text, IntFunction<SourceSpan> placeAt) {
    /** The place of a stretch of the text. It is widened only where the source has that stretch as it is. */
    public SourceSpan place(int offset, int length) {
        SourceSpan start = placeAt.apply(offset);
        SourceSpan end = placeAt.apply(offset + length);
        int width = text.codePointCount(offset, offset + length);
        boolean verbatim = width > 0 && end.line() == start.line() && end.column() - start.column() == width;
        return verbatim ? new SourceSpan(start.source(), start.line(), start.column(), width) : start;
    }
}
