package dev.detent;

import java.util.Map;

/**
 * The information that a task is given about one attempt. It stays valid in any thread, whatever the instance does in
 * the meantime.
 */
public interface Attempt<C> {
    /** Returns the task's name. */
    String task();

    /**
     * Returns a key that identifies the invocation. The key is the same on every attempt, even after a restore, and is
     * different each time that the state is entered.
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
}
