package dev.detent.internal.model;

import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.table.WorkflowFields;
import dev.detent.model.EventModel;
import dev.detent.model.FieldModel;
import dev.detent.model.SourcePosition;
import java.util.List;

record DeclaredEvent(String name, List<FieldModel> payload, SourcePosition position) implements EventModel {
    static EventModel of(Name event, FieldDeclarations declared, WorkflowFields checked) {
        String name = event.text();
        return new DeclaredEvent(
                name,
                DeclaredField.allOf(declared.payloads().getOrDefault(name, List.of()), checked.payloadOf(name)),
                DeclarationPosition.of(event.place()));
    }
}
