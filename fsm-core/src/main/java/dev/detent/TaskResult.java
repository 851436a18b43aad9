package dev.detent;

import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** How one attempt at a task ended. */
public interface TaskResult<C> {
    Attempt<C> attempt();

    /** Returns the whole value that the attempt returned, or null if the attempt failed. */
    @Nullable
    Object value();

    /**
     * Returns what the attempt threw, or a {@link TimeoutException} if it timed out. Returns empty if the attempt
     * succeeded.
     */
    Optional<Throwable> failure();
}
