package dev.detent.internal.diagnostic;

import java.util.Comparator;
import java.util.List;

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
        // The dot stands for that character, so that a line break just before it opens a line.
        List<String> lines = (source.text().substring(0, index) + ".").lines().toList();
        String last = lines.get(lines.size() - 1);
        return new Place(source, lines.size(), last.codePointCount(0, last.length()), 1);
    }

    @Override
    public String toString() {
        return source.name() + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    }
}
