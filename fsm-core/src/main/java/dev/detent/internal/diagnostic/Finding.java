package dev.detent.internal.diagnostic;

import dev.detent.Diagnostic;
import java.util.Optional;

/** The one implementation of {@link Diagnostic}. */
public record Finding(DiagnosticCode kind, Severity severity, SourceSpan place, String message, String help, Trace run)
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

    /** Returns the shell line that replays the run, or nothing if the command could not run it. */
    public Optional<String> replayCommand() {
        return run.replayable() ? place.source().commandFor(run) : Optional.empty();
    }

    @Override
    public boolean isReplayable() {
        return run.replayable();
    }

    Finding withoutReplay() {
        return new Finding(kind, severity, place, message, help, run.withoutReplay());
    }

    @Override
    public String toString() {
        return DiagnosticRenderer.of(this);
    }
}
