package dev.detent.internal.verify.diff;

import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.JavaCode;
import dev.detent.internal.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the state that Java sees in the new workflow is the state that it sees in the old workflow, perhaps
 * renamed. Two names correspond if either workflow knows the other's name for that state, as the state's name or under
 * {@code was}; so states that are declared to have merged correspond. Names that the other workflow does not know at
 * all must pair one to one. Code that sees a different name than before is recorded, since that code must change with
 * the name.
 */
final class StateNameMapping {
    private final Table before;
    private final Table after;

    /**
     * Whether just one of the workflows has rows that are sets of states. The other workflow, if it was written out in
     * determinized form, has a state with its own name for each such set.
     */
    private final boolean isOneDeterminized;

    private final Map<String, String> newByOld = new HashMap<>();
    private final Map<String, String> oldByNew = new HashMap<>();
    private final Set<JavaCode> codeSeeingOtherNames = new HashSet<>();

    StateNameMapping(Table before, Table after) {
        this.before = before;
        this.after = after;
        isOneDeterminized = hasSetsOfStates(before) != hasSetsOfStates(after);
    }

    private static boolean hasSetsOfStates(Table table) {
        return table.hierarchy().isFlat() && !table.configurations().stream().allMatch(Configuration::isSingle);
    }

    /**
     * Returns whether two state names that the code sees correspond. A name is null if asking for it fails the step.
     */
    boolean correspond(JavaCode code, @Nullable String old, @Nullable String next) {
        if (Objects.equals(old, next)) {
            return true;
        }
        codeSeeingOtherNames.add(code);
        if (old == null || next == null) {
            // Asking for the name fails in one workflow. That failure is explained if the workflow's states were merged
            // or only one workflow is determinized, and is otherwise a difference.
            return isOneDeterminized || (old == null ? before : after).unmerged() != null;
        }
        if (isOneDeterminized || areOneState(after, old, next) || areOneState(before, old, next)) {
            return true;
        }
        return !after.stateNumbers().containsKey(old)
                && !before.stateNumbers().containsKey(next)
                && newByOld.computeIfAbsent(old, first -> next).equals(next)
                && oldByNew.computeIfAbsent(next, first -> old).equals(old);
    }

    private static boolean areOneState(Table table, String name, String otherName) {
        Integer one = table.stateNumbers().get(name);
        Integer other = table.stateNumbers().get(otherName);
        return one != null && other != null && table.representativeOf(one) == table.representativeOf(other);
    }

    /** Returns the code that, in the calls compared so far, sees different state names in the two workflows. */
    Set<JavaCode> codeSeeingOtherNames() {
        return codeSeeingOtherNames;
    }
}
