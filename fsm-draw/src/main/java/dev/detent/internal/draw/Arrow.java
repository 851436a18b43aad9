package dev.detent.internal.draw;

import java.util.List;

/**
 * A line from one node to another.
 *
 * @param label its lines, already wrapped; empty for none
 */
record Arrow(PictureNode from, PictureNode to, List<String> label) {
    boolean isLoop() {
        return from.equals(to);
    }

    /** Whether one end is nested in the other. */
    boolean joinsOwnFrame() {
        return !isLoop() && (from.holds(to) || to.holds(from));
    }
}
