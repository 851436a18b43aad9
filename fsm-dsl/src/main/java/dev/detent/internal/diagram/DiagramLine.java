package dev.detent.internal.diagram;

import dev.detent.internal.diagnostic.SourceSpan;

/** A line of a text diagram that is not blank, without its indentation. Every blank within it is a space. */
record DiagramLine(String text, SourceSpan place) {
    DiagramLine with(String otherText) {
        return new DiagramLine(otherText.strip(), place);
    }
}
