package dev.detent;

import java.util.Map;

/** What a task is told. It stays valid, in any thread, whatever the instance does meanwhile. */
public interface Attempt<C> {
    /** The task's name. */
    String task();

    /** The same on every attempt, also after a restore; and different each time that the state is entered. */
    String key();

    /** From 1. */
    int number();

    /** As {@link Call#id()}. */
    String id();

    /** As {@link Call#context()}. */
    C context();

    /** The {@code data} fields as they were when this attempt was launched. */
    Map<String, Object> data();
}
