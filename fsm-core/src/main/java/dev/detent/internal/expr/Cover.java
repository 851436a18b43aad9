package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.List;

/** The cases that earlier guards of a list have taken. */
public final class Cover {
    private static final int WORK_FOR_A_GUARD = 400;

    private final Diagrams diagrams;

    /** What no earlier guard takes, as a conjunction. It is one diagram, unless that would grow too large. */
    private final List<Integer> open = new ArrayList<>(List.of(Diagrams.TRUE));

    Cover(Diagrams diagrams) {
        this.diagrams = diagrams;
    }

    /** Adds the next guard. Returns false if the earlier ones are known to leave it no case. */
    public boolean add(Meanings.Meaning guard) {
        diagrams.allow(WORK_FOR_A_GUARD);
        int cases = guard.holds();
        for (int part = open.size() - 1; part >= 0 && (part == open.size() - 1 || diagrams.hasWorkLeft()); part--) {
            int fewer = diagrams.and(cases, open.get(part));
            cases = fewer == Diagrams.UNKNOWN ? cases : fewer;
        }
        int missed = diagrams.not(guard.holds());
        int narrowed = diagrams.and(open.get(open.size() - 1), missed);
        if (narrowed != Diagrams.UNKNOWN) {
            open.set(open.size() - 1, narrowed);
        } else if (missed != Diagrams.UNKNOWN) {
            open.add(missed);
        }
        return cases != Diagrams.FALSE;
    }
}
