package dev.detent.internal.definition;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state's task, as it was written.
 *
 * @param backoff the wait before the second attempt
 * @param timeout the time limit of each attempt, or null for no limit
 */
public record TaskDeclaration(
        Name run, int attempts, Duration backoff, @Nullable Duration timeout, List<FieldDeclaration> result) {}
