package dev.detent.internal.pending;

import static java.util.Objects.requireNonNullElse;

import dev.detent.PermanentFailureException;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The task of an active state. Whether an attempt is running is the runtime's to know: to the instance it is waiting
 * until a result comes, so that one which is restored runs it again.
 *
 * @param attempt the number of the latest attempt, or of the one to come
 * @param due when that attempt may start; or when the task ended, until a step has taken that
 * @param fields what {@code done} or {@code failed} will see
 * @param value what the task gave, whole, in case it turns out to be late
 */
public record Invocation(
        int state,
        String key,
        int attempt,
        Status status,
        long due,
        Map<String, Object> fields,
        @Nullable Object value) {
    /** How far the task has come. */
    public enum Status {
        WAITING,
        SUCCEEDED,
        FAILED,
        /** A step has taken its ending, and the state is still active. */
        OVER
    }

    static Invocation waiting(int state, String key, int attempt, long due) {
        return new Invocation(state, key, attempt, Status.WAITING, due, Map.of(), null);
    }

    /** A key for a task whose state is entered at this revision. With an id it is the same if the step is replayed. */
    public static String key(Table table, @Nullable String id, int state, long revision) {
        if (id == null) {
            return UUID.randomUUID().toString();
        }
        String origin = String.join(
                "\0",
                table.name(),
                Integer.toString(table.version()),
                table.states().get(state),
                Long.toString(revision),
                id);
        return UUID.nameUUIDFromBytes(origin.getBytes(StandardCharsets.UTF_8)).toString();
    }

    public boolean isWaiting() {
        return status == Status.WAITING;
    }

    boolean hasEnding() {
        return status == Status.SUCCEEDED || status == Status.FAILED;
    }

    /** @throws BadValueException if the value does not have the result's fields */
    public Invocation succeeded(TaskPlan plan, @Nullable Object given, long now) {
        return new Invocation(state, key, attempt, Status.SUCCEEDED, now, Payloads.fields(plan.result(), given), given);
    }

    public Invocation failed(TaskPlan plan, Throwable failure, long now) {
        if (attempt < plan.attempts() && !(failure instanceof PermanentFailureException)) {
            return waiting(state, key, attempt + 1, now + plan.waitAfter(attempt));
        }
        String error =
                requireNonNullElse(failure.getMessage(), failure.getClass().getName());
        return new Invocation(state, key, attempt, Status.FAILED, now, Map.of(TaskPlan.ERROR.name(), error), null);
    }

    public Invocation over() {
        return new Invocation(state, key, attempt, Status.OVER, PendingWork.NEVER, Map.of(), null);
    }
}
