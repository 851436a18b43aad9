package dev.detent.internal.step;

import java.util.List;

/**
 * A row in the user's types.
 *
 * @param name the row as messages name it
 * @param allowed the events that it takes
 */
record RowView<S, E>(int number, String name, List<S> states, List<E> allowed) {
    S state() {
        return states.get(0);
    }
}
