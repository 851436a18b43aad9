package dev.detent.internal.draw;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.MessageText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The declared states that the compiler found to be unreachable or redundant.
 *
 * @param redundant for each redundant state, the note that names another state of its group
 */
record StateFindings(Set<String> unreachable, Map<String, String> redundant) {
    static StateFindings of(Compilation compilation) {
        String verb = compilation.definition().minimize() ? "merged with " : "redundant with ";
        Map<String, String> redundant = new HashMap<>();
        for (List<String> group : compilation.minimization().redundant()) {
            // Each note names only one other state, because naming the whole group in each note would be quadratic.
            String first = group.get(0);
            String more = group.size() > 2 ? " and " + (group.size() - 2) + " more" : "";
            redundant.put(first, verb + MessageText.quote(group.get(1)) + more);
            String withFirst = verb + MessageText.quote(first) + more;
            group.stream().skip(1).forEach(state -> redundant.put(state, withFirst));
        }
        return new StateFindings(compilation.unreachable(), redundant);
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
