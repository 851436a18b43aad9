package dev.detent.internal.verify.search;

import java.util.ArrayList;
import java.util.List;

/**
 * Lets straight code explore: each call of {@link #pick} is a fork, and {@link #forEachWay} runs the code once for
 * every way through its forks. So a value is chosen only where it is first needed.
 */
public final class ChoiceEnumerator {
    /** Ends a way that leads nowhere. */
    static final class InfeasiblePathException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        InfeasiblePathException() {
            super(null, null, false, false);
        }
    }

    private final List<Integer> picked = new ArrayList<>();
    private final List<Integer> offered = new ArrayList<>();
    private int depth;
    private long waysLeft;

    public ChoiceEnumerator(long ways) {
        waysLeft = ways;
    }

    /** Whether some ways were not tried. */
    public boolean isSpent() {
        return waysLeft < 0;
    }

    /** Charges one way more, for work that takes as long. */
    void spend() {
        waysLeft--;
    }

    /** The code must make the same forks whenever it is given the same answers. */
    public void forEachWay(Runnable code) {
        picked.clear();
        offered.clear();
        do {
            if (--waysLeft < 0) {
                return;
            }
            depth = 0;
            try {
                code.run();
            } catch (InfeasiblePathException e) {
                // The next way may lead somewhere.
            }
        } while (turn());
    }

    public <T> T pick(List<T> options) {
        return options.get(pick(options.size()));
    }

    /** A number below {@code options}. */
    public int pick(int options) {
        if (options == 0) {
            throw new InfeasiblePathException();
        }
        if (depth == picked.size()) {
            picked.add(0);
            offered.add(options);
        }
        return picked.get(depth++);
    }

    public boolean either() {
        return pick(List.of(true, false));
    }

    /** Takes the next option at the last fork that has one. */
    private boolean turn() {
        for (int last = picked.size() - 1; last >= 0; last--) {
            if (picked.get(last) + 1 < offered.get(last)) {
                picked.set(last, picked.get(last) + 1);
                return true;
            }
            picked.remove(last);
            offered.remove(last);
        }
        return false;
    }
}
