package dev.detent.internal.step;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** What a step must remember once it is more than one transition, or has to wait. Most steps never make one. */
final class Frame<S, E, C> {
    /** The moves whose operations have all run. */
    final List<Move<S, E, C>> taken = new ArrayList<>();

    /** The numbers of the events that were raised and not yet looked at, oldest first. */
    final Queue<Integer> raised = new ArrayDeque<>();

    /** The async action that the step is waiting for, if any. */
    @Nullable
    Suspension<S, E, C> awaited;

    /** That action's index among the operations of its move. */
    int awaitedAt;
}
