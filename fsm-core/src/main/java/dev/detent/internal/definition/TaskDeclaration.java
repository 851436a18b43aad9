package dev.detent.internal.definition;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state's task.
 *
 * @param backoff the wait before the second attempt
 * @param timeout for each attempt; null for none
 */
public record TaskDeclaration(
        Name run, int attempts, Duration backoff, @Nullable Duration timeout, List<FieldDeclaration> result) {}
