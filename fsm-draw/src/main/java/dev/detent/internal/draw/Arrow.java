package dev.detent.internal.draw;

import java.util.List;

/**
 * An arrow from one node of a picture to another node, or to the same node.
 *
 * @param label the lines of the label, already wrapped, or an empty list if the arrow has no label
 */
record Arrow(PictureNode from, PictureNode to, List<String> label) {
    boolean isLoop() {
        return from.equals(to);
    }

    /** Returns whether one end of the arrow is nested in the other end. */
    boolean hasNestedEnds() {
        return !isLoop() && (from.contains(to) || to.contains(from));
    }
}
