package dev.detent.internal.table;

import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task whose declaration has been checked. Times are in milliseconds.
 *
 * @param timeout the time limit of each attempt, or 0 for no limit
 * @param key the expression that gives the key of each invocation, or null for a generated key
 */
public record TaskPlan(
        String name,
        int attempts,
        long backoff,
        long timeout,
        List<Field> result,
        @Nullable TaskKey key) {
    /** The payload field that the expressions of a {@code failed} transition can read. */
    public static final Field ERROR = Field.of("error", Type.STRING);

    private static final int MAX_DOUBLINGS = 6;

    /** Returns how long to wait after the attempt with the given number has failed. Attempts are numbered from 1. */
    public long waitAfter(int attempt) {
        return backoff << Math.min(attempt - 1, MAX_DOUBLINGS);
    }
}
