package dev.detent.internal.definition;

import dev.detent.internal.expr.ParsedExpression;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state's task, as it was written.
 *
 * @param backoff the wait before the second attempt
 * @param timeout the time limit of each attempt, or null for no limit
 * @param key the expression that gives the key of each invocation, or null for a generated key
 * @param undo the task that takes this one back, which has no result, key or undo of its own
 */
public record TaskDeclaration(
        Name run,
        int attempts,
        Duration backoff,
        @Nullable Duration timeout,
        List<FieldDeclaration> result,
        @Nullable ParsedExpression key,
        @Nullable TaskDeclaration undo) {

    /** Returns a copy of this declaration with another key. */
    public TaskDeclaration withKey(@Nullable ParsedExpression newKey) {
        return new TaskDeclaration(run, attempts, backoff, timeout, result, newKey, undo);
    }

    /** Returns a task that has only a name and the settings of its attempts. */
    public static TaskDeclaration plain(Name run, int attempts, Duration backoff, @Nullable Duration timeout) {
        return new TaskDeclaration(run, attempts, backoff, timeout, List.of(), null, null);
    }
}
