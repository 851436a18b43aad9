package dev.detent.internal.diagnostic;

import dev.detent.Diagnostic.Severity;
import java.util.List;
import java.util.stream.Stream;

/** Every kind of finding, with its severity. */
public enum DiagnosticCode {
    SYNTAX(Severity.ERROR),
    UNKNOWN_KEY(Severity.ERROR),
    DUPLICATE_KEY(Severity.ERROR),
    UNKNOWN_STATE(Severity.ERROR),
    UNKNOWN_EVENT(Severity.ERROR),
    UNKNOWN_FIELD(Severity.ERROR),
    UNKNOWN_VALUE(Severity.ERROR),
    UNKNOWN_CALENDAR(Severity.ERROR),
    UNKNOWN_WORKFLOW(Severity.ERROR),
    CHILD_CYCLE(Severity.ERROR),
    TYPE_MISMATCH(Severity.ERROR),
    UNSUPPORTED(Severity.ERROR),
    TOO_LARGE(Severity.ERROR),
    AMBIGUOUS_TRANSITION(Severity.ERROR),
    LEAVES_FINAL(Severity.ERROR),
    EVENTLESS_LOOP(Severity.ERROR),
    IMPOSSIBLE_GUARD(Severity.ERROR),
    SHADOWED_TRANSITION(Severity.ERROR),
    UNBOUND_NAME(Severity.ERROR),
    RULE_VIOLATED(Severity.ERROR),
    UNREACHABLE_STATE(Severity.WARNING),
    UNUSED_EVENT(Severity.WARNING),
    SIMILAR_EVENTS(Severity.WARNING),
    DEAD_END(Severity.WARNING),
    CANNOT_FINISH(Severity.WARNING),
    UNHANDLED_FAILURE(Severity.WARNING),
    TIMER_NEVER_FIRES(Severity.WARNING),
    NOTHING_TO_UNDO(Severity.WARNING),
    OVERFLOW(Severity.WARNING),
    RULE_UNPROVEN(Severity.WARNING),
    VACUOUS_RULE(Severity.WARNING),
    REDUNDANT_STATES(Severity.NOTE),
    CHECK_INCOMPLETE(Severity.NOTE);

    private final Severity severity;

    DiagnosticCode(Severity severity) {
        this.severity = severity;
    }

    public Severity severity() {
        return severity;
    }

    /** Returns the code as users write it, such as {@code dead-end}. */
    public String text() {
        return MessageText.kebabCase(this);
    }

    /** Returns the codes that {@code allow} can silence. */
    public static List<DiagnosticCode> allowable() {
        return Stream.of(values())
                .filter(code -> code.severity != Severity.ERROR)
                .toList();
    }
}
