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
 * Finds the Java guards that several transitions of one selection can ask for the same input. A selection asks a guard
 * once, so that answer serves them all, and the guard may have no one source or target.
 */
final class SharedGuards {
    /** A transition whose guard calls some Java guard. */
    private record Mention(Candidate candidate, Condition guard) {
        int target() {
            List<Integer> targets = candidate.link().targets();
            return targets.isEmpty() ? candidate.source() : targets.get(0);
        }
    }

    private final CaseSets cases;

    SharedGuards(CaseSets cases) {
        this.cases = cases;
    }

    /** @param chains the candidates that each active leaf tries, in order */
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
                Condition guard = candidate.link().label(trigger).guard();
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
     * Java can throw whenever it is asked, so the cases in which a guard can fail include all those in which it asks.
     */
    private boolean canAskTwice(Set<Mention> mentions) {
        int asked = CaseSets.NONE;
        for (Mention mention : mentions) {
            int asks = mention.guard().meaning().fails();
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
