package dev.detent.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Place;

/** Holds flattening to the limits, which a few regions can pass by far. */
@SuppressWarnings("OrphanedFormatString") // Limits.report puts the limit's value in.
final class Allowance {
    /** A limit was passed. */
    static final class ExceededException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final Limit limit;

        ExceededException(Limit limit, String message) {
            super(message, null, false, false);
            this.limit = limit;
        }

        void report(Limits limits, Place place, Findings findings) {
            limits.report(limit, place, requireNonNull(getMessage()), findings);
        }
    }

    /** Work is counted here in passes over one state, several of which cost what the engine calls a unit. */
    private static final int PASSES_IN_A_UNIT = 4;

    private final int mostConfigurations;
    private final int mostBranches;
    private long branches;
    private long workLeft;

    Allowance(Limits limits) {
        mostConfigurations = limits.get(Limit.STATES);
        mostBranches = limits.get(Limit.TRANSITIONS);
        workLeft = (long) limits.get(Limit.WORK) * PASSES_IN_A_UNIT;
    }

    void charge(long passes) {
        workLeft -= passes;
        if (workLeft < 0) {
            throw new ExceededException(Limit.WORK, "flattening takes more than %,d units of work");
        }
    }

    /** Charges for what stays in memory. */
    void keep(int states) {
        charge((long) states * PASSES_IN_A_UNIT);
    }

    void requireConfigurations(int count) {
        if (count > mostConfigurations) {
            throw new ExceededException(Limit.STATES, "regions and history give more than %,d configurations");
        }
    }

    /** Requires room for this many further branches. */
    void requireChoices(long count) {
        if (count > mostBranches - branches) {
            throw new ExceededException(
                    Limit.TRANSITIONS,
                    "the workflow has more than %,d transitions, counting each configuration and guard");
        }
    }

    void addBranch() {
        requireChoices(1);
        branches++;
    }
}
