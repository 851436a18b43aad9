package dev.detent.internal.scxml;

import dev.detent.internal.definition.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Generates names for states that have no id, avoiding every id that is written in the document.
 *
 * <p>Snapshots contain these names, so the names must be stable. The number in a name such as
 * {@code _state1_in_working} counts only the states under the nearest ancestor that has a written id. An edit elsewhere
 * in the document therefore cannot give the name to another state.
 */
final class StateIdGenerator {
    /** The enclosing id that is used for a state when none of its ancestors has a written id. */
    static final String ROOT = "scxml";

    private final Set<String> written = new HashSet<>();
    private final Map<String, Integer> countsBySuffix = new HashMap<>();

    StateIdGenerator(Element root) {
        collect(root);
    }

    private void collect(Element element) {
        element.attribute("id").map(Attribute::words).map(Name::texts).ifPresent(written::addAll);
        element.children().forEach(this::collect);
    }

    /** Returns the name of the next state without an id under the state that has the given id. */
    Name next(Element state, String enclosingId) {
        return numbered(state, "_in_" + enclosingId);
    }

    /**
     * Returns the former name of the next state without an id, such as {@code _state3}. This name numbers the state
     * within the whole document, and stored snapshots may contain it.
     */
    Name nextFormerName(Element state) {
        return numbered(state, "");
    }

    private Name numbered(Element state, String suffix) {
        String id;
        do {
            id = "_" + state.name() + countsBySuffix.merge(suffix, 1, Integer::sum) + suffix;
        } while (written.contains(id));
        return new Name(id, state.place());
    }
}
