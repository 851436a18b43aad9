package dev.detent.internal.diagnostic;

import java.util.function.IntFunction;

/**
 * A pattern or an expression as it was written.
 *
 * @param placeAt maps a char offset, from 0 to the text's length inclusive, to its span in the source
 */
public record SourceExcerpt(String text, IntFunction<SourceSpan> placeAt) {
    /**
     * Returns the source span of a range of this text. The span covers the whole range only if the range is on one line
     * and has the same width in the source as in this text. Otherwise the span is that of the range's start.
     */
    public SourceSpan place(int offset, int length) {
        SourceSpan start = placeAt.apply(offset);
        SourceSpan end = placeAt.apply(offset + length);
        int width = text.codePointCount(offset, offset + length);
        boolean verbatim = width > 0 && end.line() == start.line() && end.column() - start.column() == width;
        return verbatim ? new SourceSpan(start.source(), start.line(), start.column(), width) : start;
    }
}
