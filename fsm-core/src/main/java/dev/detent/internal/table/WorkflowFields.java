package dev.detent.internal.table;

import dev.detent.internal.expr.Field;
import java.util.List;
import java.util.Map;

/**
 * The data, context and payload fields of a workflow, after their declarations have been checked.
 *
 * @param payloads the payload fields of each event, by the event's name. An event with no fields is absent
 */
public record WorkflowFields(List<Field> data, List<Field> context, Map<String, List<Field>> payloads) {
    public List<Field> payloadOf(String event) {
        return payloads.getOrDefault(event, List.of());
    }
}
