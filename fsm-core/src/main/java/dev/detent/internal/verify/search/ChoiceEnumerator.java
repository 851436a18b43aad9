package dev.detent.internal.verify.search;

import java.util.ArrayList;
import java.util.List;

/**
 * Enumerates the nondeterministic choices of sequential code. Each call of {@link #pick} is a choice point, and
 * {@link #forEachPath} runs the code once for every path through its choice points. A value is therefore chosen only
 * where it is first needed. The number of paths is limited by a budget.
 */
public final class ChoiceEnumerator {
    /** Abandons the current path, which no real run can take or for which no budget is left. */
    static final class InfeasiblePathException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        InfeasiblePathException() {
            super(null, null, false, false);
        }
    }

    private final List<Integer> picked = new ArrayList<>();
    private final List<Integer> offered = new ArrayList<>();
    private int depth;
    private long pathsLeft;
    private boolean isOnPath;

    public ChoiceEnumerator(long maxPaths) {
        pathsLeft = maxPaths;
    }

    /** Returns whether the budget has run out, so that some paths may not have been tried. */
    public boolean isSpent() {
        return pathsLeft < 0;
    }

    /** Charges the budget for one more path, to account for work that takes as long as a path. */
    public void spend() {
        pathsLeft--;
    }

    /** Does what {@link #spend} does and, if that uses up the budget, abandons a path that could go on for long. */
    public void spendOrAbandon() {
        spend();
        if (isSpent() && isOnPath) {
            throw new InfeasiblePathException();
        }
    }

    /**
     * Runs the code once for each path through its choice points, until the budget is spent. The code must reach the
     * same choice points whenever it is given the same choices.
     */
    public void forEachPath(Runnable code) {
        picked.clear();
        offered.clear();
        do {
            if (--pathsLeft < 0) {
                return;
            }
            depth = 0;
            isOnPath = true;
            try {
                code.run();
            } catch (InfeasiblePathException e) {
                // Only this path is infeasible, so the enumeration continues with the next path.
            } finally {
                isOnPath = false;
            }
        } while (backtrack());
    }

    public <T> T pick(List<T> options) {
        return options.get(pick(options.size()));
    }

    /**
     * Returns the current path's choice, which is at least 0 and less than {@code options}. Abandons the path if there
     * are no options.
     */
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

    public boolean pickBoolean() {
        return pick(List.of(true, false));
    }

    /** Moves to the next option of the last choice point that has one left, and returns whether there was one. */
    private boolean backtrack() {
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
