package dev.detent.internal.step;

import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.EnumSpelling;
import dev.detent.internal.expr.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names the fields of a JSON object that stand for enum constants, which JSON writes as the constants' names. Each
 * method replaces such a name with the field's allowed value that matches the constant. Values are not validated here;
 * the step does that.
 */
public record EnumNames(Set<String> fieldNames) {
    public Map<String, ?> resolveInData(LinkedWorkflow<?, ?, ?> linked, Map<String, ?> data) {
        return resolve(linked.table.fields().data(), data);
    }

    public <E> @Nullable Object resolveInPayload(LinkedWorkflow<?, E, ?> linked, E event, @Nullable Object payload) {
        int number = linked.events.numberOf(event);
        return payload instanceof Map<?, ?> map && number != ValueNumbering.UNKNOWN
                ? resolve(linked.table.payloadOf(number), map)
                : payload;
    }

    public @Nullable Object resolveInResult(TaskAttempt<?> attempt, @Nullable Object result) {
        return result instanceof Map<?, ?> map ? resolve(attempt.plan.result(), map) : result;
    }

    private <K> Map<K, ?> resolve(List<Field> declared, Map<K, ?> given) {
        if (fieldNames.isEmpty()) {
            return given;
        }
        Map<K, @Nullable Object> values = new LinkedHashMap<>(given);
        for (Field field : declared) {
            if (fieldNames.contains(field.name()) && !field.allowed().isEmpty()) {
                values.replaceAll((name, value) -> field.name().equals(name) && value instanceof String constant
                        ? EnumSpelling.find(constant, field.allowed()).orElse(constant)
                        : value);
            }
        }
        return values;
    }
}
