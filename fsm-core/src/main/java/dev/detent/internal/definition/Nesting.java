package dev.detent.internal.definition;

import java.util.List;

/**
 * What a state holds, and how it is entered.
 *
 * @param initial where entering it leads, or a history state's default; empty for the first child
 * @param initialEffects what going there does. Only SCXML can say this
 */
public record Nesting(Kind kind, List<State> children, List<Name> initial, List<Effect> initialEffects) {
    public static final Nesting NONE = new Nesting(Kind.PLAIN, List.of(), List.of(), List.of());

    /** What sort of state it is. */
    public enum Kind {
        /** One child is active, if it has any. */
        PLAIN,
        /** All children are active together. */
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
