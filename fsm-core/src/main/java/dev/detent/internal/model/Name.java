package dev.detent.internal.model;

import dev.detent.internal.diagnostic.Place;
import java.util.Collection;
import java.util.List;

/** A name as it was typed, and where. */
public record Name(String text, Place place) {
    public static List<String> texts(Collection<Name> names) {
        return names.stream().map(Name::text).toList();
    }
}
