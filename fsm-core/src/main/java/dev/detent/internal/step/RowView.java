package dev.detent.internal.step;

import java.util.List;

/**
 * A row in the user's types.
 *
 * @param name the row as messages name it
 * @param state the one that stands for all of {@code states}
 * @param allowed the events that it takes
 */
record RowView<S, E>(int number, String name, S state, List<S> states, List<E> allowed) {}
