package dev.detent.internal.compile.flatten;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Label;

/**
 * Enforces the limits on flattening by throwing a {@link TooLargeException}. Even a few parallel regions can exceed the
 * limits by far.
 */
@SuppressWarnings("OrphanedFormatString") // TooLargeException puts the limit's value in.
final class FlatteningBudget {
    /** This class counts work in passes over one state. This many passes cost one unit of the limit on work. */
    private static final int PASSES_IN_A_UNIT = 4;

    // A unit stands for about twenty bytes that compiling or linking will keep in memory. These constants are the fixed
    // cost of each object; the elements of its lists are charged separately.
    private static final int UNITS_FOR_A_CONFIGURATION = 60;
    static final int UNITS_FOR_A_BRANCH = 10;
    private static final int UNITS_FOR_A_LABEL = 20;

    private final Limits limits;
    private final int mostConfigurations;
    private final int mostBranches;
    private long branches;
    private long workLeft;

    FlatteningBudget(Limits limits) {
        this.limits = limits;
        mostConfigurations = limits.get(Limit.STATES);
        mostBranches = limits.get(Limit.TRANSITIONS);
        workLeft = (long) limits.get(Limit.WORK) * PASSES_IN_A_UNIT;
    }

    void charge(long passes) {
        workLeft -= passes;
        if (workLeft < 0) {
            throw new TooLargeException(Limit.WORK, limits, "flattening takes more than %,d units of work");
        }
    }

    /** Charges for objects that stay in memory. */
    void keep(int units) {
        charge((long) units * PASSES_IN_A_UNIT);
    }

    /**
     * Charges for a new configuration, and checks the limit on their number.
     *
     * @param count the number of configurations so far, including this one
     */
    void addConfiguration(Configuration configuration, int count) {
        if (count > mostConfigurations) {
            throw new TooLargeException(Limit.STATES, limits, "regions and history give more than %,d configurations");
        }
        keep(UNITS_FOR_A_CONFIGURATION
                + configuration.states().size()
                + configuration.history().size());
    }

    void addLabel(Label label) {
        keep(UNITS_FOR_A_LABEL + 2 * label.guards().size() + label.operations().size());
    }

    /** Throws unless the limit on transitions leaves room for {@code count} more edges. */
    void requireChoices(long count) {
        if (count > mostBranches - branches) {
            throw new TooLargeException(
                    Limit.TRANSITIONS,
                    limits,
                    "the workflow has more than %,d transitions, counting each configuration and guard");
        }
    }

    void addBranch() {
        requireChoices(1);
        branches++;
        keep(UNITS_FOR_A_BRANCH);
    }
}
