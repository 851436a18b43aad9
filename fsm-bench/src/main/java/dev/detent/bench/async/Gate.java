package dev.detent.bench.async;

/** The context of an id. It checks that its events come in order. Not thread-safe: the subject must make it so. */
final class Gate {
    private int passed;
    private boolean disordered;
    private boolean open;

    /** The action of every transition. */
    void pass(int number) {
        disordered |= number != passed++;
    }

    /** The whole workflow, for subjects that have none of their own: two states, and an event that swaps them. */
    boolean flip(int number) {
        pass(number);
        open = !open;
        return open;
    }

    boolean passedInOrder(int events) {
        return !disordered && passed == events;
    }
}
