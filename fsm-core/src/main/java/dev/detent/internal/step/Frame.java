package dev.detent.internal.step;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** What a step must remember once it is more than one transition. Most steps never make one. */
final class Frame<S, E, C> {
    /** The moves whose operations have all run. */
    final List<Move<S, E, C>> taken = new ArrayList<>();

    /** The numbers of the events that were raised and not yet looked at, oldest first. */
    final Queue<Integer> raised = new ArrayDeque<>();
}
