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
    private static final int PASSES_PER_UNIT = 4;

    // A unit stands for about twenty bytes that compiling or linking will keep in memory. These constants are the fixed
    // cost of each object; the elements of its lists are charged separately.
    private static final int UNITS_PER_CONFIGURATION = 60;
    static final int UNITS_PER_EDGE = 10;
    private static final int UNITS_PER_LABEL = 20;

    private final Limits limits;
    private final int maxConfigurations;
    private final int maxEdges;
    private long edges;
    private long workLeft;

    FlatteningBudget(Limits limits) {
        this.limits = limits;
        maxConfigurations = limits.get(Limit.STATES);
        maxEdges = limits.get(Limit.TRANSITIONS);
        workLeft = (long) limits.get(Limit.WORK) * PASSES_PER_UNIT;
    }

    void charge(long passes) {
        workLeft -= passes;
        if (workLeft < 0) {
            throw new TooLargeException(Limit.WORK, limits, "flattening takes more than %,d units of work");
        }
    }

    /** Charges for objects that stay in memory. */
    void chargeForMemory(int units) {
        charge((long) units * PASSES_PER_UNIT);
    }

    /**
     * Charges for a new configuration, and checks the limit on their number.
     *
     * @param count the number of configurations so far, including this one
     */
    void addConfiguration(Configuration configuration, int count) {
        if (count > maxConfigurations) {
            throw new TooLargeException(Limit.STATES, limits, "regions and history give more than %,d configurations");
        }
        chargeForMemory(UNITS_PER_CONFIGURATION
                + configuration.states().size()
                + configuration.history().size());
    }

    void addLabel(Label label) {
        chargeForMemory(
                UNITS_PER_LABEL + 2 * label.guards().size() + label.operations().size());
    }

    /** Throws unless the limit on transitions leaves room for {@code count} more edges. */
    void requireRoomForEdges(long count) {
        if (count > maxEdges - edges) {
            throw new TooLargeException(
                    Limit.TRANSITIONS,
                    limits,
                    "the workflow has more than %,d transitions, counting each configuration and guard");
        }
    }

    void addEdge() {
        requireRoomForEdges(1);
        edges++;
        chargeForMemory(UNITS_PER_EDGE);
    }
}
