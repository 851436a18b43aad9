package dev.detent.internal.driver;

import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.EnumSpelling;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.TaskAttempt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names the fields of a JSON object that stand for enum constants, which JSON writes as the constants' names. A field
 * of the records in a list is named by its path, as in {@code lines.tier}. Each
 * method replaces such a name with the field's allowed value that matches the constant. Values are not validated here;
 * the step does that.
 */
public record EnumNames(Set<String> fieldNames) {
    public Map<String, ?> resolveInData(LinkedWorkflow<?, ?, ?> linked, Map<String, ?> data) {
        return resolve(linked.table.fields().data(), data, "");
    }

    public <E> @Nullable Object resolveInPayload(LinkedWorkflow<?, E, ?> linked, E event, @Nullable Object payload) {
        int number = linked.events.numberOf(event);
        return payload instanceof Map<?, ?> map && number != ValueNumbering.UNKNOWN
                ? resolve(linked.table.payloadOf(number), map, "")
                : payload;
    }

    public @Nullable Object resolveInResult(TaskAttempt<?> attempt, @Nullable Object result) {
        return result instanceof Map<?, ?> map ? resolve(attempt.plan.result(), map, "") : result;
    }

    private <K> Map<K, ?> resolve(List<Field> declared, Map<K, ?> given, String prefix) {
        if (fieldNames.isEmpty()) {
            return given;
        }
        Map<K, @Nullable Object> values = new LinkedHashMap<>(given);
        for (Field field : declared) {
            values.replaceAll(
                    (name, value) -> field.name().equals(name) ? resolveValue(field, value, prefix + name) : value);
        }
        return values;
    }

    private @Nullable Object resolveValue(Field field, @Nullable Object value, String path) {
        if (value instanceof List<?> items && field.type().is(Type.Kind.LIST)) {
            return items.stream()
                    .map(item -> resolveValue(field.parts().get(0), item, path))
                    .toList();
        }
        if (value instanceof Map<?, ?> components && field.type().is(Type.Kind.RECORD)) {
            return resolve(field.parts(), components, path + ".");
        }
        return value instanceof String constant && fieldNames.contains(path)
                ? EnumSpelling.find(constant, field.allowed()).orElse(constant)
                : value;
    }
}
