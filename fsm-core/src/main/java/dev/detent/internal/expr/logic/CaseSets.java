package dev.detent.internal.expr.logic;

import java.util.HashMap;
import java.util.Map;

/** Sets of the cases that guards tell apart. A set is a number, as in a {@link GuardSemantics.Denotation}. */
public final class CaseSets {
    public static final int ALL = DecisionDiagrams.TRUE;
    public static final int NONE = DecisionDiagrams.FALSE;

    private static final int WORK_FOR_A_STEP = 400;

    private record Question(int cases, int guard, boolean holds) {}

    private final DecisionDiagrams diagrams;
    private final Map<Question, Integer> answers = new HashMap<>();

    CaseSets(DecisionDiagrams diagrams) {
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
        return one == other && one != DecisionDiagrams.UNKNOWN;
    }

    /** Those of the cases in which the guard gives this answer. It errs only by keeping too many. */
    public int where(int cases, GuardSemantics.Denotation guard, boolean holds) {
        return answers.computeIfAbsent(new Question(cases, guard.holds(), holds), question -> {
            int fewer = diagrams.and(cases, holds ? guard.holds() : diagrams.not(guard.holds()));
            return fewer == DecisionDiagrams.UNKNOWN ? cases : fewer;
        });
    }
}
