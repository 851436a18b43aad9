package dev.detent.internal.step;

import dev.detent.internal.expr.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * For values that came as JSON, where an enum constant is only its name: puts in each name's place the allowed value
 * that the constant would have found. All else stays as it is, for the step to accept or refuse.
 */
public final class EnumNames {
    private EnumNames() {}

    public static Map<String, ?> inData(Program<?, ?, ?> program, Map<String, ?> data) {
        return respelt(program.table.variables().data(), data);
    }

    public static <E> @Nullable Object inPayload(Program<?, E, ?> program, E event, @Nullable Object payload) {
        int number = program.events.numberOf(event);
        return payload instanceof Map<?, ?> map && number != Numbering.UNKNOWN
                ? respelt(program.table.payloadOf(number), map)
                : payload;
    }

    public static @Nullable Object inResult(Launch<?> attempt, @Nullable Object result) {
        return result instanceof Map<?, ?> map ? respelt(attempt.plan.result(), map) : result;
    }

    private static <K> Map<K, ?> respelt(List<Field> fields, Map<K, ?> given) {
        if (fields.stream().allMatch(field -> field.allowed().isEmpty())) {
            return given;
        }
        Map<K, @Nullable Object> values = new LinkedHashMap<>(given);
        for (Field field : fields) {
            values.replaceAll((name, value) -> field.name().equals(name) && value instanceof String text
                    ? field.allowedLike(text).orElse(text)
                    : value);
        }
        return values.equals(given) ? given : values;
    }
}
