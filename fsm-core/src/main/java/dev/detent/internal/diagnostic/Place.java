package dev.detent.internal.diagnostic;

import java.util.Comparator;

/** A stretch of one line of a source. Lines and columns count from 1; 0 means unknown. */
public record Place(Source source, int line, int column, int length) {
    static final Comparator<Place> WRITTEN_ORDER = Comparator.comparing((Place place) -> place.source.name())
            .thenComparingInt(Place::line)
            .thenComparingInt(Place::column);

    public static Place startOf(Source source) {
        return new Place(source, 1, 1, 1);
    }

    /** The place of the character at {@code index} in the source's text. */
    public static Place at(Source source, int index) {
        return source.place(index, 1);
    }

    @Override
    public String toString() {
        return source.name() + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    }
}
