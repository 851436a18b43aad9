package dev.detent.internal.definition;

import dev.detent.internal.expr.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as it was written. The default, the bounds and the scale are as the front end read them, and have not been
 * checked.
 *
 * @param kind the kind of the field's type; null if the front end could not read the type and has reported that
 * @param allowed the values that a string field may have; empty if any string is allowed
 * @param parts the components of a record, or the one declaration of a list's items; empty if those were not declared
 * @param sensitive whether the field is marked as sensitive. The compiler may find further fields to be sensitive
 * @param indexed whether a store is to keep an index of the field's values
 * @param was the field's former names
 */
public record FieldDeclaration(
        Name name,
        Type.@Nullable Kind kind,
        List<String> allowed,
        List<FieldDeclaration> parts,
        @Nullable Object defaultValue,
        @Nullable Object min,
        @Nullable Object max,
        @Nullable Object scale,
        boolean optional,
        boolean sensitive,
        boolean indexed,
        List<Name> was) {
    /** The name under which messages refer to an item of a list. */
    public static final String ITEM = "item";

    /** Returns the declaration of a field that has only a type. */
    public static FieldDeclaration of(Name name, Type.@Nullable Kind kind, List<FieldDeclaration> parts) {
        return new FieldDeclaration(
                name, kind, List.of(), parts, null, null, null, null, false, false, false, List.of());
    }

    /** Returns whether this field or any of its parts is marked as sensitive. */
    public boolean hasSensitivePart() {
        return sensitive || parts.stream().anyMatch(FieldDeclaration::hasSensitivePart);
    }

    /** Returns a copy of this declaration with another name, and with no index and no former names. */
    public FieldDeclaration renamedTo(String newName) {
        return new FieldDeclaration(
                new Name(newName, name.place()),
                kind,
                allowed,
                parts,
                defaultValue,
                min,
                max,
                scale,
                optional,
                sensitive,
                false,
                List.of());
    }

    /** Returns a copy of this declaration that has the given default or, if that is null, is optional. */
    public FieldDeclaration orElse(@Nullable Object value) {
        return new FieldDeclaration(
                name, kind, allowed, parts, value, min, max, scale, value == null, sensitive, indexed, was);
    }

    /** Returns a copy of this declaration with the given bounds. */
    public FieldDeclaration within(Object least, Object greatest) {
        return new FieldDeclaration(
                name, kind, allowed, parts, defaultValue, least, greatest, scale, optional, sensitive, indexed, was);
    }

    /** Returns a copy of this declaration with the given allowed values. */
    public FieldDeclaration oneOf(List<String> values) {
        return new FieldDeclaration(
                name, kind, values, parts, defaultValue, min, max, scale, optional, sensitive, indexed, was);
    }
}
