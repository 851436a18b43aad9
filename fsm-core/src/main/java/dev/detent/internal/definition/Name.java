package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.Collection;
import java.util.List;

/** A name as it was written, with its location in the source. */
public record Name(String text, SourceSpan place) {
    public static List<String> texts(Collection<Name> names) {
        return names.stream().map(Name::text).toList();
    }
}
