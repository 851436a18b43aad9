package dev.detent.internal.model;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.Lists;
import dev.detent.model.FieldModel;
import dev.detent.model.SourcePosition;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

record DeclaredField(
        String name,
        FieldModel.Type type,
        List<String> allowedValues,
        Optional<Object> defaultValue,
        Optional<Number> min,
        Optional<Number> max,
        Optional<Integer> scale,
        boolean isOptional,
        List<FieldModel> parts,
        boolean isSensitive,
        boolean isIndexed,
        List<String> formerNames,
        SourcePosition position)
        implements FieldModel {

    /**
     * Returns the models of a list of fields. The declarations give the positions, and the checked fields give the
     * values in their Java types. The two lists are parallel, because the definition has no errors.
     */
    static List<FieldModel> allOf(List<FieldDeclaration> declared, List<Field> checked) {
        return IntStream.range(0, declared.size())
                .mapToObj(index -> of(declared.get(index), checked.get(index)))
                .toList();
    }

    private static FieldModel of(FieldDeclaration declared, Field field) {
        // The items of a list are strings if the declaration does not describe them.
        List<FieldModel> parts = declared.parts().isEmpty()
                ? Lists.map(field.parts(), item -> of(declared, item))
                : allOf(declared.parts(), field.parts());

        return of(
                field,
                parts,
                declared.indexed() && declared.kind() == field.type().kind(),
                DeclarationPosition.of(declared.name().place()));
    }

    static FieldModel of(Field field, List<FieldModel> parts, boolean isIndexed, SourcePosition position) {
        return new DeclaredField(
                field.name(),
                Type.valueOf(field.type().kind().name()),
                field.allowed(),
                Optional.ofNullable(field.defaultValue()),
                Optional.ofNullable(field.min()),
                Optional.ofNullable(field.max()),
                Optional.ofNullable(field.scale()),
                field.optional(),
                parts,
                field.sensitive(),
                isIndexed,
                field.formerNames(),
                position);
    }
}
