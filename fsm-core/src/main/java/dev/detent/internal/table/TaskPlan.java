package dev.detent.internal.table;

import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import java.util.List;

/**
 * A checked task. Times are in milliseconds.
 *
 * @param timeout 0 for none
 */
public record TaskPlan(String name, int attempts, long backoff, long timeout, List<Field> result) {
    /** What {@code failed} sees. */
    public static final Field ERROR = new Field("error", Type.STRING, List.of(), null, null, null);

    private static final int MAX_DOUBLINGS = 6;

    /** The wait after the attempt with this number has failed. */
    public long waitAfter(int attempt) {
        return backoff << Math.min(attempt - 1, MAX_DOUBLINGS);
    }
}
