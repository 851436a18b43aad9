package dev.detent.internal.scxml;

import dev.detent.internal.definition.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Makes up names for states that have no id, and avoids every id that is written.
 *
 * <p>Snapshots hold these names. So a name, such as {@code _state1_in_working}, counts only the states under the
 * nearest written id, and an edit elsewhere in the chart cannot pass it to another state.
 */
final class StateIdGenerator {
    /** What stands for the nearest written id where no enclosing state has one. */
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

    /** Returns the state's number within the whole chart, such as {@code _state3}, which stored snapshots may hold. */
    Name nextFormer(Element state) {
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
