package dev.detent.internal.definition;

import dev.detent.internal.expr.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as it was written. Its default and bounds are as the front end got them, and have not been checked.
 *
 * @param type null if the front end has reported that it could not make it out
 * @param allowed the values that a string may have; empty for any
 */
public record FieldDeclaration(
        Name name,
        @Nullable Type type,
        List<String> allowed,
        @Nullable Object defaultValue,
        @Nullable Object min,
        @Nullable Object max) {}
