package dev.detent.internal.scxml;

import dev.detent.internal.model.Name;
import java.util.HashSet;
import java.util.Set;

/** Makes up ids for states that have none, such as {@code _state1}, and avoids every id that is written. */
final class Ids {
    private final Set<String> written = new HashSet<>();
    private int last;

    Ids(Element root) {
        collect(root);
    }

    private void collect(Element element) {
        element.attribute("id").map(Attribute::words).map(Name::texts).ifPresent(written::addAll);
        element.children().forEach(this::collect);
    }

    Name next(Element state) {
        String id;
        do {
            id = "_" + state.name() + ++last;
        } while (written.contains(id));
        return new Name(id, state.place());
    }
}
