package dev.detent.internal.step;

import java.util.List;

/** A configuration, described in the user's state and event types. */
interface RowView<S, E> {
    /** Returns the name by which messages refer to the configuration. */
    String name();

    /**
     * Returns the tag under which meters record the configuration. In a workflow with nested states the tag is one
     * declared state, so that regions and history do not multiply the number of time series.
     */
    String tag();

    /** Returns the single state that stands for all of {@link #states}. */
    S state();

    List<S> states();

    /** Returns the events that the active states have transitions for. */
    List<E> allowed();

    default RowView<S, E> allowing(List<E> events) {
        return new Fixed<>(name(), tag(), state(), states(), events);
    }

    /** A view whose parts are given. */
    record Fixed<S, E>(String name, String tag, S state, List<S> states, List<E> allowed) implements RowView<S, E> {}
}
