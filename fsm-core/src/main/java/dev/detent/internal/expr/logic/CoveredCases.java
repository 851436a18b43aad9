package dev.detent.internal.expr.logic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tracks the cases in which an earlier guard of an ordered list is true. The remaining cases are kept as one diagram
 * for as long as that diagram stays small. From then on, each new guard is compared only with the earlier guards with
 * which it shares a variable.
 */
public final class CoveredCases {
    private static final int WORK_FOR_A_GUARD = 400;

    private final DecisionDiagrams diagrams;

    /** The negation of each earlier guard, listed under each variable that the guard depends on. */
    private final Map<Integer, List<Integer>> negationsByVariable = new HashMap<>();

    private int uncovered = DecisionDiagrams.TRUE;

    CoveredCases(DecisionDiagrams diagrams) {
        this.diagrams = diagrams;
    }

    /**
     * Adds the next guard, and returns false if the earlier guards are known to cover every case in which it is true.
     */
    public boolean add(GuardSemantics.Denotation guard) {
        diagrams.addBudget(WORK_FOR_A_GUARD);
        int[] variables = diagrams.variablesOf(guard.whenTrue());
        int cases = diagrams.and(guard.whenTrue(), uncovered);
        if (cases == DecisionDiagrams.UNKNOWN) {
            cases = withoutNeighbours(guard.whenTrue(), variables);
        }
        int negation = diagrams.not(guard.whenTrue());
        uncovered = diagrams.and(uncovered, negation);
        for (int variable : variables) {
            negationsByVariable
                    .computeIfAbsent(variable, key -> new ArrayList<>())
                    .add(negation);
        }
        return cases != DecisionDiagrams.FALSE;
    }

    private int withoutNeighbours(int guard, int[] variables) {
        int cases = guard;
        for (int variable : variables) {
            for (int negation : negationsByVariable.getOrDefault(variable, List.of())) {
                if (cases == DecisionDiagrams.FALSE || !diagrams.spend()) {
                    return cases;
                }
                int fewer = diagrams.and(cases, negation);
                cases = fewer == DecisionDiagrams.UNKNOWN ? cases : fewer;
            }
        }
        return cases;
    }
}
