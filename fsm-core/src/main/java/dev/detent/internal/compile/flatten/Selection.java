package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.table.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One possible result of selecting transitions for a trigger.
 *
 * @param guards the guards that must be true for this result
 * @param guarded the candidate that the last of those guards belongs to; null if there are no guards
 * @param selected at most one candidate for each leaf, before conflicts are resolved; empty if the guard is never true
 *     here and serves only to refuse the event
 */
record Selection(int rank, List<Condition> guards, @Nullable Candidate guarded, List<Candidate> selected) {
    boolean hasFaultyTargets() {
        for (Candidate candidate : selected) {
            if (candidate.transition().hasFaultyTargets()) {
                return true;
            }
        }
        return false;
    }
}
