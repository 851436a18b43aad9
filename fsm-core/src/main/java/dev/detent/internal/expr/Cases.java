package dev.detent.internal.expr;

import java.util.HashMap;
import java.util.Map;

/** Narrows sets of cases by what guards have answered. A set is a number; it errs only by being too large. */
public final class Cases {
    public static final int ALL = Diagrams.TRUE;
    public static final int NONE = Diagrams.FALSE;

    private record Question(int cases, int guard, boolean holds) {}

    private final Diagrams diagrams;
    private final Map<Question, Integer> answers = new HashMap<>();

    Cases(Diagrams diagrams) {
        this.diagrams = diagrams;
    }

    /** Those of the cases in which the guard gives this answer. */
    public int where(int cases, Meanings.Meaning guard, boolean holds) {
        return answers.computeIfAbsent(new Question(cases, guard.holds(), holds), question -> {
            int fewer = diagrams.and(cases, holds ? guard.holds() : diagrams.not(guard.holds()));
            return fewer == Diagrams.UNKNOWN ? cases : fewer;
        });
    }
}
