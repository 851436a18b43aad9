package dev.detent.internal.diagnostic;

import dev.detent.Diagnostic;

/** The one implementation of {@link Diagnostic}. */
public record Finding(Code kind, Severity severity, Place place, String message, String help, Trace run)
        implements Diagnostic {
    @Override
    public String code() {
        return kind.text();
    }

    @Override
    public String file() {
        return place.source().name();
    }

    @Override
    public int line() {
        return place.line();
    }

    @Override
    public int column() {
        return place.column();
    }

    @Override
    public String toString() {
        return Rendering.of(this);
    }
}
