package dev.detent.internal.model;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.model.SourcePosition;

record DeclarationPosition(String file, int line, int column) implements SourcePosition {
    static SourcePosition of(SourceSpan place) {
        return new DeclarationPosition(place.source().name(), place.line(), place.column());
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    }
}
