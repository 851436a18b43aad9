package dev.detent.internal.draw;

/** The colors of a node. Whatever a color means is also shown by a shape or in words. */
enum NodeColors {
    PLAIN("#eef4fc", "#3b6ea8"),
    ENDING("#eaf6ec", "#2f7d45"),
    REDUNDANT("#fff4d6", "#b07d12"),
    UNREACHABLE("#f1f2f4", "#8a919c"),
    /** The colors of a node that contains other states, or that is not itself a state. */
    FRAME("#fbfcfe", "#6b7a90");

    static final String TEXT = "#1f2937";
    static final String LINE = "#4b5563";

    final String fill;
    final String stroke;

    NodeColors(String fill, String stroke) {
        this.fill = fill;
        this.stroke = stroke;
    }
}
