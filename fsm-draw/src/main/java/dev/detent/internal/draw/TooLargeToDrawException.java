package dev.detent.internal.draw;

import java.util.Locale;

/** Thrown when a picture has so many nodes and arrows that laying it out as SVG could take too long. */
public final class TooLargeToDrawException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    TooLargeToDrawException(int size, int limit) {
        super(String.format(
                Locale.ROOT,
                "the diagram has %,d states and arrows, and SVG is laid out for at most %,d;"
                        + " draw it as DOT, which has no limit",
                size,
                limit));
    }
}
