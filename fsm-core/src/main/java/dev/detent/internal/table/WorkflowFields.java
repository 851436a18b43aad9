package dev.detent.internal.table;

import dev.detent.internal.expr.Field;
import java.util.List;
import java.util.Map;

/**
 * A workflow's checked fields.
 *
 * @param payloads by the name of the event; an event with no fields is absent
 */
public record WorkflowFields(List<Field> data, List<Field> context, Map<String, List<Field>> payloads) {
    public List<Field> payloadOf(String event) {
        return payloads.getOrDefault(event, List.of());
    }
}
