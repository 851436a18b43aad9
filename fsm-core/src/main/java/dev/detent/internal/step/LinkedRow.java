package dev.detent.internal.step;

import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Row;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A configuration as a step sees it: the view that callers have of it, and the way to its microsteps. It is a {@link
 * TableRow}, or a {@link BitSetRow} in a chart that has too many configurations for a table.
 */
abstract sealed class LinkedRow<S, E, C> implements RowView<S, E> permits TableRow, BitSetRow {
    /** The row's number in the table, or {@link Table#NO_ROW}. */
    final int number;

    LinkedRow(int number) {
        this.number = number;
    }

    abstract Configuration configuration();

    /** Returns the tags, the deferred events and the flags of the configuration. The edges may be missing. */
    abstract Row properties();

    abstract boolean isDone();

    abstract boolean defers(int event);

    /** Returns the first microstep to try for a trigger, which may be {@link Edge#ALWAYS}, or null if there is none. */
    abstract @Nullable LinkedMicrostep<S, E, C> on(int trigger);

    /** Returns the microsteps whose guards are asked, in order, as long as each is false. */
    abstract List<LinkedMicrostep<S, E, C>> alternatives(LinkedMicrostep<S, E, C> first);

    /** Returns the microstep that the guards select in a running step, or null if they select none. */
    abstract @Nullable LinkedMicrostep<S, E, C> select(StepContext<S, E, C> context, LinkedMicrostep<S, E, C> first);

    /** Returns the microstep that is selected if the guards of the microsteps answer as the predicate says. */
    abstract @Nullable LinkedMicrostep<S, E, C> select(
            LinkedMicrostep<S, E, C> first, Predicate<LinkedMicrostep<S, E, C>> isGuardTrue);

    /** Returns the completions that an instance which rests here has yet to take. */
    abstract IntStream dueCompletions();
}
