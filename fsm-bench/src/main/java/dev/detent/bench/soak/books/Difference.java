package dev.detent.bench.soak.books;

import java.util.Locale;

/**
 * A broken promise.
 *
 * @param id the instance that is concerned, or else the table, the topic or the process
 */
public record Difference(Kind kind, String id, String detail) {
    /** The ways in which a run can be wrong. */
    public enum Kind {
        UNANSWERED_CALL,
        LOST_CALL,
        DOUBLED_CALL,
        WRONG_ANSWER,
        NEVER_SENT,
        WRONG_REVISIONS,
        WRONG_SNAPSHOT,
        WRONG_STEP,
        LOST_MESSAGE,
        DOUBLED_MESSAGE,
        MESSAGE_OUT_OF_ORDER,
        UNKNOWN_MESSAGE,
        MISSING_EFFECT,
        DOUBLED_EFFECT,
        SHARED_KEY,
        NOT_UNDONE,
        WRONG_LINES,
        UNFINISHED,
        WORK_LEFT,
        NODE_FAILED
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', '-') + " " + id + ": " + detail;
    }
}
