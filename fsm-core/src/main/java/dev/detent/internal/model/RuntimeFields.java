package dev.detent.internal.model;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Lists;
import dev.detent.model.FieldModel;
import java.util.List;

/** Describes fields of which only the compiled form is at hand, such as those of a child workflow. */
public final class RuntimeFields {
    private RuntimeFields() {}

    /** Returns the fields' models, which all have the given position, and none of which is indexed. */
    public static List<FieldModel> modelsOf(List<Field> fields, SourceSpan place) {
        return Lists.map(
                fields,
                field -> DeclaredField.of(field, modelsOf(field.parts(), place), false, DeclarationPosition.of(place)));
    }
}
