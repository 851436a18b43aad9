package dev.detent.internal.step;

import java.util.List;

/**
 * A row of the table, described in the user's state and event types.
 *
 * @param name the row's name in messages
 * @param state the single state that stands for all of {@code states}
 * @param allowed the events that the row has transitions for
 */
record RowView<S, E>(int number, String name, S state, List<S> states, List<E> allowed) {}
