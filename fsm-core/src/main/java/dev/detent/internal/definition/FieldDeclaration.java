package dev.detent.internal.definition;

import dev.detent.internal.expr.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as it was written. The default and the bounds are as the front end read them, and have not been checked.
 *
 * @param type the field's type; null if the front end could not read the type and has reported that
 * @param allowed the values that a string field may have; empty if any string is allowed
 * @param sensitive whether the field is marked as sensitive. The compiler may find further fields to be sensitive
 * @param was the field's former names
 */
public record FieldDeclaration(
        Name name,
        @Nullable Type type,
        List<String> allowed,
        @Nullable Object defaultValue,
        @Nullable Object min,
        @Nullable Object max,
        boolean sensitive,
        List<Name> was) {

    /** Returns a copy of this declaration with another name, and with no former names. */
    public FieldDeclaration renamedTo(String newName) {
        return new FieldDeclaration(
                new Name(newName, name.place()), type, allowed, defaultValue, min, max, sensitive, List.of());
    }
}
