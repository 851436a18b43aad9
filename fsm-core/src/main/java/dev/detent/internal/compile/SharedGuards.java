package dev.detent.internal.compile;

import dev.detent.internal.compile.Candidates.Candidate;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.Condition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the Java guards that transitions from several states name in one selection: in two regions, or in a state and
 * its parent. A selection asks a guard once, so that answer serves them all, and the guard has no one source.
 */
final class SharedGuards {
    private SharedGuards() {}

    /** @param chains the candidates that each active leaf tries, in order */
    static Set<String> among(List<List<Candidate>> chains, int trigger) {
        Map<String, Integer> sources = new HashMap<>();
        Set<String> shared = new HashSet<>();
        for (List<Candidate> chain : chains) {
            for (Candidate candidate : chain) {
                Condition guard = candidate.link().label(trigger).guard();
                if (guard == null) {
                    break;
                }
                for (String name : JavaQueries.guardsIn(guard.expression())) {
                    if (sources.computeIfAbsent(name, first -> candidate.source()) != candidate.source()) {
                        shared.add(name);
                    }
                }
            }
        }
        return Set.copyOf(shared);
    }
}
