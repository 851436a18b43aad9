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
 * What the compiler found out about the declared states.
 *
 * @param redundant for each such state, the words that say so
 */
record StateFindings(Set<String> unreachable, Map<String, String> redundant) {
    static StateFindings of(Compilation compilation) {
        String verb = compilation.definition().minimize() ? "merged with " : "redundant with ";
        Map<String, String> redundant = new HashMap<>();
        for (List<String> group : compilation.minimization().redundant()) {
            // Naming the whole group in each member would be quadratic.
            String first = group.get(0);
            String more = group.size() > 2 ? " and " + (group.size() - 2) + " more" : "";
            redundant.put(first, verb + MessageText.quote(group.get(1)) + more);
            String withFirst = verb + MessageText.quote(first) + more;
            group.stream().skip(1).forEach(state -> redundant.put(state, withFirst));
        }
        return new StateFindings(compilation.unreachable(), redundant);
    }

    Optional<NodeColors> tone(String state) {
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
