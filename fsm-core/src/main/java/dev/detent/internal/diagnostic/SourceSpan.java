package dev.detent.internal.diagnostic;

import java.util.Comparator;

/** A range of characters on one line of a source text. Lines and columns count from 1; 0 means unknown. */
public record SourceSpan(SourceText source, int line, int column, int length) {
    static final Comparator<SourceSpan> WRITTEN_ORDER = Comparator.comparing((SourceSpan place) -> place.source.name())
            .thenComparingInt(SourceSpan::line)
            .thenComparingInt(SourceSpan::column);

    public static SourceSpan startOf(SourceText source) {
        return new SourceSpan(source, 1, 1, 1);
    }

    /** Returns the span of the character at {@code index} in the source's text. */
    public static SourceSpan at(SourceText source, int index) {
        return source.place(index, 1);
    }

    @Override
    public String toString() {
        return source.name() + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    }
}
