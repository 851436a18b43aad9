package dev.detent.internal.definition;

import java.util.List;

/**
 * The children of a state, and how the state is entered.
 *
 * @param initial the initial targets of the state, or the default of a history state; empty for the first child
 * @param initialEffects the effects that run when {@code initial} is followed. Only SCXML can declare these
 */
public record Nesting(Kind kind, List<State> children, List<Name> initial, List<Effect> initialEffects) {
    public static final Nesting NONE = new Nesting(Kind.PLAIN, List.of(), List.of(), List.of());

    /** The kinds of state. */
    public enum Kind {
        /** A state that has one active child at a time, or that has no children. */
        PLAIN,
        /** A state whose children are all active together. */
        PARALLEL,
        /** Stands for the children of its parent that were last active. */
        SHALLOW_HISTORY,
        /** Stands for the leaves within its parent that were last active. */
        DEEP_HISTORY;

        public boolean isHistory() {
            return this == SHALLOW_HISTORY || this == DEEP_HISTORY;
        }
    }
}
