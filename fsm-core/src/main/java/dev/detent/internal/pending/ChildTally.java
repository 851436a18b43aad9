package dev.detent.internal.pending;

/**
 * How many of a state's children have ended, which decides whether the state is done or has failed. A durable runtime
 * keeps the tally apart from the parent, so that the end of a child neither reads nor writes the parent.
 */
public record ChildTally(int children, int needed, int counted, int uncounted) {
    public ChildTally after(ChildEnd end) {
        return end.isCounted()
                ? new ChildTally(children, needed, counted + 1, uncounted)
                : new ChildTally(children, needed, counted, uncounted + 1);
    }

    public boolean isMet() {
        return counted >= needed;
    }

    /** Returns whether enough children have counted, or too few are left for that. */
    public boolean isDecided() {
        return isMet() || children - uncounted < needed;
    }
}
