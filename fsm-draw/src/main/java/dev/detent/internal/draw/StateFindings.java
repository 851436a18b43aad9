package dev.detent.internal.draw;

import dev.detent.model.StateModel;
import dev.detent.model.WorkflowModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The declared states that the compiler found to be unreachable or redundant.
 *
 * @param redundant for each redundant state, the note that names another state of its group
 */
record StateFindings(Set<String> unreachable, Map<String, String> redundant) {
    /** The most code points of another state's name that a note shows. */
    private static final int MAX_QUOTE_LENGTH = 120;

    static StateFindings of(WorkflowModel model) {
        String verb = model.isMinimized() ? "merged with " : "redundant with ";
        Map<String, String> redundant = new HashMap<>();
        for (List<String> group : model.redundantStates()) {
            // Each note names only one other state, because naming the whole group in each note would be quadratic.
            String first = group.get(0);
            String more = group.size() > 2 ? " and " + (group.size() - 2) + " more" : "";
            redundant.put(first, verb + quote(group.get(1)) + more);
            String withFirst = verb + quote(first) + more;
            group.stream().skip(1).forEach(state -> redundant.put(state, withFirst));
        }
        Set<String> unreachable = model.allStates().stream()
                .filter(state -> !state.isReachable())
                .map(StateModel::name)
                .collect(Collectors.toSet());
        return new StateFindings(unreachable, redundant);
    }

    private static String quote(String name) {
        boolean fits = name.codePointCount(0, name.length()) <= MAX_QUOTE_LENGTH;
        return "'" + (fits ? name : name.substring(0, name.offsetByCodePoints(0, MAX_QUOTE_LENGTH)) + "...") + "'";
    }

    Optional<NodeColors> colors(String state) {
        if (unreachable.contains(state)) {
            return Optional.of(NodeColors.UNREACHABLE);
        }
        return redundant.containsKey(state) ? Optional.of(NodeColors.REDUNDANT) : Optional.empty();
    }

    List<String> notes(String state) {
        List<String> notes = new ArrayList<>();
        if (unreachable.contains(state)) {
            notes.add("unreachable");
        }
        Optional.ofNullable(redundant.get(state)).ifPresent(notes::add);
        return notes;
    }
}
