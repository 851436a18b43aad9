package dev.detent.internal.expr.logic;

import java.util.HashMap;
import java.util.Map;

/**
 * Operations on sets of cases. A case is one combination of the values that guards can tell apart. A set is the number
 * of a decision diagram, as in a {@link GuardSemantics.Denotation}.
 */
public final class CaseSets {
    public static final int ALL = DecisionDiagrams.TRUE;
    public static final int NONE = DecisionDiagrams.FALSE;

    private static final int WORK_FOR_A_STEP = 400;

    private record Restriction(int cases, int guard, boolean result) {}

    private final DecisionDiagrams diagrams;
    private final Map<Restriction, Integer> answers = new HashMap<>();

    CaseSets(DecisionDiagrams diagrams) {
        this.diagrams = diagrams;
    }

    // The next three methods compute the intersection, the union and the difference. Each returns a negative number if
    // the work budget runs out, or if its result depends on an argument that is negative.

    public int both(int one, int other) {
        diagrams.addBudget(WORK_FOR_A_STEP);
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

    /**
     * Returns the subset of the cases in which the guard has the given result. If the work budget runs out, all the
     * cases are returned, so the subset may be too large but is never too small.
     */
    public int where(int cases, GuardSemantics.Denotation guard, boolean result) {
        return answers.computeIfAbsent(new Restriction(cases, guard.whenTrue(), result), question -> {
            int fewer = diagrams.and(cases, result ? guard.whenTrue() : diagrams.not(guard.whenTrue()));
            return fewer == DecisionDiagrams.UNKNOWN ? cases : fewer;
        });
    }
}
