package dev.detent;

import java.util.Map;
import java.util.Optional;

/**
 * The information that a task is given about one attempt. It stays valid in any thread, whatever the instance does in
 * the meantime.
 */
public interface Attempt<C> {
    /** Returns the task's name. */
    String task();

    /**
     * Returns the idempotency key of the call. The key is the same on every attempt, and also when the state is entered
     * again after its task failed or was abandoned, because the earlier call may have taken effect. The key changes
     * after a success or a {@link PermanentFailureException}. A task's own {@code key} expression overrides all that.
     */
    String key();

    /** Returns the number of this attempt, counting from 1. */
    int number();

    /** Returns the instance's id, as {@link Call#id()} does. */
    String id();

    /** Returns the instance's context, as {@link Call#context()} does. */
    C context();

    /** Returns the {@code data} fields as they were when this attempt was launched. */
    Map<String, Object> data();

    /**
     * Returns, for an undo, the declared {@code result} fields of the task that it takes back. The undo has that task's
     * {@link #key()}. Returns empty if it is not known whether the task took effect, as when its reply was lost, and
     * for an attempt that is not an undo.
     */
    Optional<Map<String, Object>> result();
}
