package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.expr.logic.CaseSets;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.SharedGuard;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the Java guards that several transitions of one selection can call for the same input. A selection calls a
 * guard once and uses the answer for all those transitions, so the guard may have no single source or target.
 */
final class SharedGuards {
    /** A transition whose guard calls some Java guard. */
    private record Mention(Candidate candidate, Condition guard) {
        int target() {
            List<Integer> targets = candidate.transition().targets();
            return targets.isEmpty() ? candidate.source() : targets.get(0);
        }
    }

    private final CaseSets cases;

    SharedGuards(CaseSets cases) {
        this.cases = cases;
    }

    /**
     * Returns the Java guards that the candidates share, by name.
     *
     * @param chains the candidates that each active leaf tries, in order
     */
    Map<String, SharedGuard> among(List<List<Candidate>> chains, int trigger) {
        if (chains.size() == 1 && chains.get(0).size() == 1) {
            return Map.of();
        }
        Map<String, SharedGuard> shared = new HashMap<>();
        mentions(chains, trigger).forEach((name, mentions) -> {
            if (canAskTwice(mentions)) {
                shared.put(
                        name,
                        new SharedGuard(
                                mentions.stream()
                                        .map(mention -> mention.candidate().source())
                                        .distinct()
                                        .toList(),
                                targets(name, mentions)));
            }
        });
        return Map.copyOf(shared);
    }

    private static Map<String, Set<Mention>> mentions(List<List<Candidate>> chains, int trigger) {
        Map<String, Set<Mention>> mentions = new HashMap<>();
        for (List<Candidate> chain : chains) {
            for (Candidate candidate : chain) {
                Condition guard = candidate.transition().label(trigger).guard();
                if (guard == null) {
                    break;
                }
                for (String name : JavaQueries.guardsIn(guard.expression())) {
                    mentions.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(new Mention(candidate, guard));
                }
            }
        }
        return mentions;
    }

    /**
     * Returns whether two of the transitions can call the Java guard for the same input. Java can throw whenever it is
     * called, so the cases in which a guard expression can fail include all those in which it calls Java.
     */
    private boolean canAskTwice(Set<Mention> mentions) {
        int asked = CaseSets.NONE;
        for (Mention mention : mentions) {
            int asks = mention.guard().meaning().whenFails();
            if (cases.both(asked, asks) != CaseSets.NONE) {
                return true;
            }
            asked = cases.either(asked, asks);
        }
        return false;
    }

    private static List<Integer> targets(String name, Set<Mention> mentions) {
        List<Mention> affirming = mentions.stream()
                .filter(mention -> !JavaQueries.negates(mention.guard().expression(), name))
                .toList();
        return (affirming.isEmpty() ? mentions.stream() : affirming.stream())
                .map(Mention::target)
                .distinct()
                .toList();
    }
}
