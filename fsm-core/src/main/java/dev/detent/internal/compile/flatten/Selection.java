package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.CandidateTransitions.Candidate;
import dev.detent.internal.table.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a trigger's selection can come out.
 *
 * @param guards those that hold on the way to it
 * @param guarded whose guard the last of those is
 * @param selected at most one for each leaf, before conflicts are settled; none if the guard can only refuse
 */
record Selection(int rank, List<Condition> guards, @Nullable Candidate guarded, List<Candidate> selected) {
    boolean leadsAstray() {
        for (Candidate candidate : selected) {
            if (candidate.link().leadsAstray()) {
                return true;
            }
        }
        return false;
    }
}
