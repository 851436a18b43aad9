package dev.detent.internal.draw;

import java.util.List;

/**
 * The text of a node as it is drawn in SVG: the name, and the notes below it. Unless the node is a frame, a horizontal
 * line separates the name from the notes.
 */
record Heading(List<String> name, List<String> notes) {
    static final int HORIZONTAL_PADDING = 12;
    static final int VERTICAL_PADDING = 10;
    static final int SEPARATOR_HEIGHT = 12;

    static Heading of(PictureNode node) {
        return new Heading(Font.NAME.wrap(node.name), node.notesWithKind());
    }

    int width() {
        return Math.max(Font.NAME.width(name), Font.SMALL.width(notes)) + 2 * HORIZONTAL_PADDING;
    }

    int height() {
        return Font.NAME.height(name)
                + (notes.isEmpty() ? 0 : SEPARATOR_HEIGHT + Font.SMALL.height(notes))
                + 2 * VERTICAL_PADDING;
    }
}
