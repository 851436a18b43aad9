package dev.detent.dsl;

import dev.detent.internal.definition.Durations;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.TaskDeclaration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a state's task is run. By default it has one attempt, no time-out and no result.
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

    TaskBuilder(Name run) {
        this.run = run;
    }

    /** Sets how often it is tried before it fails for good. */
    public TaskBuilder attempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("attempts must be positive, not " + attempts);
        }
        this.attempts = attempts;
        return this;
    }

    /** Sets the wait before the second attempt. Each later wait is twice the last, up to 64 times this. */
    public TaskBuilder backoff(Duration backoff) {
        this.backoff = backoff.isZero() ? backoff : positive("a backoff", backoff);
        return this;
    }

    /** Counts an attempt as failed once it has taken this long. */
    public TaskBuilder timeout(Duration timeout) {
        this.timeout = positive("a time-out", timeout);
        return this;
    }

    /** Declares a field of the result, which {@code done} reads as {@code event.field}. */
    public TaskBuilder result(String field, FieldType type) {
        result.add(type.named(field));
        return this;
    }

    static Duration positive(String what, Duration duration) {
        if (duration.isZero() || !Durations.fits(duration)) {
            throw new IllegalArgumentException(
                    what + " must be whole milliseconds, from one to 36,500 days, not " + duration);
        }
        return duration;
    }

    TaskDeclaration build() {
        return new TaskDeclaration(run, attempts, backoff, timeout, List.copyOf(result));
    }
}
