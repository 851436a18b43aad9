package dev.detent.internal.definition;

import java.util.List;
import java.util.Map;

/**
 * The fields that a workflow declares.
 *
 * @param payloads the payload fields of each event, by the event's name. An event with no fields is absent
 * @param dropped the names of former data fields whose stored values are to be deleted
 */
public record FieldDeclarations(
        List<FieldDeclaration> data,
        List<FieldDeclaration> context,
        Map<String, List<FieldDeclaration>> payloads,
        List<Name> dropped) {
    /** The declarations of a workflow that has no fields. */
    public static final FieldDeclarations EMPTY = new FieldDeclarations(List.of(), List.of(), Map.of(), List.of());
}
