package dev.detent;

import org.jspecify.annotations.Nullable;

/**
 * Work that starts once the step that entered its state holds. It runs at least once, so use {@link Attempt#key()} to
 * make it take effect only once. If it throws, it is tried again while attempts are left.
 *
 * <pre>{@code
 * .task("transfer", attempt -> bank.transfer(attempt.key(), attempt.context().total()))
 * }</pre>
 */
@FunctionalInterface
public interface Task<C> {
    /**
     * Makes one attempt.
     *
     * @return a map or a record with the task's {@code result} fields; anything, if it declares none
     * @throws PermanentFailureException to fail for good, whatever attempts are left
     */
    @Nullable
    Object run(Attempt<C> attempt) throws Exception;
}
