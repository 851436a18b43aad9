package dev.detent.internal.definition;

import java.util.List;
import java.util.Map;

/**
 * The fields that a workflow declares.
 *
 * @param payloads by the name of the event; an event with no fields is absent
 */
public record FieldDeclarations(
        List<FieldDeclaration> data, List<FieldDeclaration> context, Map<String, List<FieldDeclaration>> payloads) {
    /** The schema of a workflow that declares no fields. */
    public static final FieldDeclarations EMPTY = new FieldDeclarations(List.of(), List.of(), Map.of());
}
