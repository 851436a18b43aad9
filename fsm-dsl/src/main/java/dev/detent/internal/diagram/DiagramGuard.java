package dev.detent.internal.diagram;

/**
 * The text of a guard in a diagram.
 *
 * @param isCode whether the text is in another tool's language, so that even a plain name in it is no Java guard
 */
record DiagramGuard(String text, boolean isCode) {
    /** Returns whether the guard only says that its arrow is taken if no other is. */
    boolean isElse() {
        return text.equalsIgnoreCase("else") || text.equalsIgnoreCase("otherwise") || text.equals("true");
    }
}
