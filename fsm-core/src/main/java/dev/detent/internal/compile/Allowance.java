package dev.detent.internal.compile;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.syntax.TooLargeException;

/** Holds flattening to the limits, which a few regions can pass by far, by throwing a {@link TooLargeException}. */
@SuppressWarnings("OrphanedFormatString") // TooLargeException puts the limit's value in.
final class Allowance {

    /** Work is counted here in passes over one state, several of which cost what the engine calls a unit. */
    private static final int PASSES_IN_A_UNIT = 4;

    private final Limits limits;
    private final int mostConfigurations;
    private final int mostBranches;
    private long branches;
    private long workLeft;

    Allowance(Limits limits) {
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

    /** Charges for what stays in memory. */
    void keep(int states) {
        charge((long) states * PASSES_IN_A_UNIT);
    }

    void requireConfigurations(int count) {
        if (count > mostConfigurations) {
            throw new TooLargeException(Limit.STATES, limits, "regions and history give more than %,d configurations");
        }
    }

    /** Requires room for this many further branches. */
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
    }
}
