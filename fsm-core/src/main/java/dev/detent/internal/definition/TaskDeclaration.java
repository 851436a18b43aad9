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
 */
public record TaskDeclaration(
        Name run,
        int attempts,
        Duration backoff,
        @Nullable Duration timeout,
        List<FieldDeclaration> result,
        @Nullable ParsedExpression key) {

    /** Returns a copy of this declaration with another key. */
    public TaskDeclaration withKey(@Nullable ParsedExpression newKey) {
        return new TaskDeclaration(run, attempts, backoff, timeout, result, newKey);
    }
}
