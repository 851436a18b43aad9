package dev.detent.internal.expr;

import java.util.HashMap;
import java.util.Map;

/** Sets of the cases that guards tell apart. A set is a number, as in a {@link Meanings.Meaning}. */
public final class Cases {
    public static final int ALL = Diagrams.TRUE;
    public static final int NONE = Diagrams.FALSE;

    private static final int WORK_FOR_A_STEP = 400;

    private record Question(int cases, int guard, boolean holds) {}

    private final Diagrams diagrams;
    private final Map<Question, Integer> answers = new HashMap<>();

    Cases(Diagrams diagrams) {
        this.diagrams = diagrams;
    }

    // These three give a negative number where the work allowed runs out, and pass that on.

    public int both(int one, int other) {
        diagrams.allow(WORK_FOR_A_STEP);
        return diagrams.and(one, other);
    }

    public int either(int one, int other) {
        return diagrams.or(one, other);
    }

    public int without(int cases, int others) {
        return diagrams.and(cases, diagrams.not(others));
    }

    public static boolean areSame(int one, int other) {
        return one == other && one != Diagrams.UNKNOWN;
    }

    /** Those of the cases in which the guard gives this answer. It errs only by keeping too many. */
    public int where(int cases, Meanings.Meaning guard, boolean holds) {
        return answers.computeIfAbsent(new Question(cases, guard.holds(), holds), question -> {
            int fewer = diagrams.and(cases, holds ? guard.holds() : diagrams.not(guard.holds()));
            return fewer == Diagrams.UNKNOWN ? cases : fewer;
        });
    }
}
