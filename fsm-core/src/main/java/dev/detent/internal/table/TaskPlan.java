package dev.detent.internal.table;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work that a state waits for, after its declaration has been checked. Child instances and compensation end as a
 * task does, with {@code done} or {@code failed}, so the table and the proofs treat all three alike. Times are in
 * milliseconds.
 *
 * @param name the name of the task or of the child workflow
 * @param timeout the time limit of each attempt, or 0 for no limit
 * @param result the fields that the {@code done} transitions can read
 * @param key the expression that gives the key of each invocation, or null for a generated key
 * @param undo the task that takes this one back, if there is one
 * @param children null unless the kind is {@link Kind#CHILDREN}
 */
public record TaskPlan(
        Kind kind,
        String name,
        int attempts,
        long backoff,
        long timeout,
        List<Field> result,
        @Nullable TaskKey key,
        @Nullable TaskPlan undo,
        @Nullable ChildrenPlan children) {
    /** The payload field that the expressions of every {@code failed} transition can read. */
    public static final Field ERROR = Field.of("error", Type.STRING);

    public static final TaskPlan COMPENSATION =
            new TaskPlan(Kind.COMPENSATION, "compensate", 1, 0, 0, List.of(), null, null, null);

    private static final int MAX_DOUBLINGS = 6;

    /** Who does the work. */
    public enum Kind {
        /** The user's Java code, in attempts. */
        JAVA,
        CHILDREN,
        /** The undos of the tasks that have run. */
        COMPENSATION
    }

    /** Returns the plan of a state that waits for children, which its transitions read as the given field. */
    public static TaskPlan of(ChildrenPlan children, Field ended) {
        return new TaskPlan(Kind.CHILDREN, children.workflow().name(), 1, 0, 0, List.of(ended), null, null, children);
    }

    public boolean isJava() {
        return kind == Kind.JAVA;
    }

    /** Returns the fields that the {@code failed} transitions can read. */
    public List<Field> failure() {
        return children == null ? List.of(ERROR) : List.of(ERROR, result.get(0));
    }

    /** Returns a phrase for messages, such as {@code the task 'charge'}. */
    public String phrase() {
        return switch (kind) {
            case JAVA -> "the task " + quote(name);
            case CHILDREN -> "the wait for the children " + quote(name);
            case COMPENSATION -> "the compensation";
        };
    }

    /** Returns how long to wait after the attempt with the given number has failed. Attempts are numbered from 1. */
    public long waitAfter(int attempt) {
        return backoff << Math.min(attempt - 1, MAX_DOUBLINGS);
    }
}
