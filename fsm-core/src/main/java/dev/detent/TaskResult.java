package dev.detent;

import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** How one attempt at a task ended. */
public interface TaskResult<C> {
    Attempt<C> attempt();

    /** What the attempt gave, whole; null if it failed. */
    @Nullable
    Object value();

    /** What the attempt threw, or a {@link TimeoutException}; empty if it succeeded. */
    Optional<Throwable> failure();
}
