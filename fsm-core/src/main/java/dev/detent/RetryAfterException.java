package dev.detent;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by a task that knows when it is worth trying again, as from an HTTP header {@code Retry-After}. The attempt
 * counts as failed. If the task has attempts left, the next one starts after this delay, in place of the backoff.
 *
 * <pre>{@code
 * throw new RetryAfterException("rate limited", Duration.ofSeconds(30));
 * }</pre>
 */
public final class RetryAfterException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Duration MAX_DELAY = Duration.ofDays(36_500);

    private final Duration delay;

    /** Creates the exception. A negative delay counts as zero, and a delay of over 36,500 days as that many. */
    public RetryAfterException(String message, Duration delay) {
        this(message, delay, null);
    }

    /** Creates the exception with a cause. */
    public RetryAfterException(String message, Duration delay, @Nullable Throwable cause) {
        super(message, cause);
        this.delay = delay.isNegative() ? Duration.ZERO : Collections.min(List.of(delay, MAX_DELAY));
    }

    /** Returns how long to wait before the next attempt. */
    public Duration delay() {
        return delay;
    }
}
