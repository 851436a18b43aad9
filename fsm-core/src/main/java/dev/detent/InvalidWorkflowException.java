package dev.detent;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Thrown when a definition has errors. The message shows all the errors, together with any warnings. */
public final class InvalidWorkflowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Diagnostic> diagnostics;

    public InvalidWorkflowException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream()
                .map(Diagnostic::toString)
                .collect(joining("\n\n", "the workflow has errors\n\n", "")));
        this.diagnostics = List.copyOf(diagnostics);
    }

    /** Returns the errors and the warnings, in written order. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
