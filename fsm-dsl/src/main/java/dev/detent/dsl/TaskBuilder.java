package dev.detent.dsl;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares how a state's task is run. By default a task has one attempt, no time-out and no result.
 *
 * <pre>{@code
 * .state(PAYING, paying -> paying.task("transfer", task -> task.attempts(3).backoff(Duration.ofSeconds(1))))
 * }</pre>
 */
public final class TaskBuilder {
    private final Name run;
    private final List<FieldDeclaration> result = new ArrayList<>();
    private int attempts = 1;
    private Duration backoff = Duration.ZERO;
    private @Nullable Duration timeout;
    private @Nullable SourceExcerpt key;

    TaskBuilder(Name run) {
        this.run = run;
    }

    /** Sets the maximum number of attempts. The task fails permanently when its last attempt fails. */
    public TaskBuilder attempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("attempts must be positive, not " + attempts);
        }
        this.attempts = attempts;
        return this;
    }

    /**
     * Sets the wait before the second attempt. Each later wait is twice as long as the one before, up to 64 times the
     * first wait.
     */
    public TaskBuilder backoff(Duration backoff) {
        this.backoff = backoff.isZero() ? backoff : positive("a backoff", backoff);
        return this;
    }

    /** Sets the time after which an attempt that is still running counts as failed. */
    public TaskBuilder timeout(Duration timeout) {
        this.timeout = positive("a time-out", timeout);
        return this;
    }

    /** Declares a field of the task's result, which a {@code done} transition reads as {@code event.field}. */
    public TaskBuilder result(String field, FieldType type) {
        result.add(type.named(field));
        return this;
    }

    /**
     * Sets the expression whose value becomes {@code attempt.key()}, in place of a generated key. The expression is a
     * string or an int, and reads only data and context fields, as in {@code "charge-" + context.orderId}.
     */
    public TaskBuilder key(String expression) {
        key = CallSite.excerpt(expression);
        return this;
    }

    static Duration positive(String what, Duration duration) {
        if (duration.isZero() || !Durations.fits(duration)) {
            throw new IllegalArgumentException(
                    what + " must be whole milliseconds, from one to 36,500 days, not " + duration);
        }
        return duration;
    }

    TaskDeclaration build(Limits limits, Findings findings) {
        ParsedExpression parsed = key == null
                ? null
                : ParsedExpression.parse(key, limits, findings).orElse(null);
        return new TaskDeclaration(run, attempts, backoff, timeout, List.copyOf(result), parsed);
    }
}
