package dev.detent.internal.expr.logic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The cases that earlier guards of a list have taken. What is left is kept as one diagram for as long as that stays
 * small. From then on, a guard is held against just the earlier ones with which it shares a variable.
 */
public final class CoveredCases {
    private static final int WORK_FOR_A_GUARD = 400;

    private final DecisionDiagrams diagrams;

    /** The negation of each earlier guard, under each of its variables. */
    private final Map<Integer, List<Integer>> missedByVariable = new HashMap<>();

    private int open = DecisionDiagrams.TRUE;

    CoveredCases(DecisionDiagrams diagrams) {
        this.diagrams = diagrams;
    }

    /** Adds the next guard. Returns false if the earlier ones are known to leave it no case. */
    public boolean add(GuardSemantics.Denotation guard) {
        diagrams.allow(WORK_FOR_A_GUARD);
        int[] variables = diagrams.variablesOf(guard.holds());
        int cases = diagrams.and(guard.holds(), open);
        if (cases == DecisionDiagrams.UNKNOWN) {
            cases = withoutNeighbours(guard.holds(), variables);
        }
        int missed = diagrams.not(guard.holds());
        open = diagrams.and(open, missed);
        for (int variable : variables) {
            missedByVariable.computeIfAbsent(variable, key -> new ArrayList<>()).add(missed);
        }
        return cases != DecisionDiagrams.FALSE;
    }

    private int withoutNeighbours(int guard, int[] variables) {
        int cases = guard;
        for (int variable : variables) {
            for (int missed : missedByVariable.getOrDefault(variable, List.of())) {
                if (cases == DecisionDiagrams.FALSE || !diagrams.spend()) {
                    return cases;
                }
                int fewer = diagrams.and(cases, missed);
                cases = fewer == DecisionDiagrams.UNKNOWN ? cases : fewer;
            }
        }
        return cases;
    }
}
