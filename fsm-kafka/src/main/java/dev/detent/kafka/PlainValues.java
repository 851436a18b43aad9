package dev.detent.kafka;

import dev.detent.internal.step.JsonValues;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reduces a payload or a task's result to maps, lists, strings, numbers, booleans and null. */
final class PlainValues {
    /** The levels that a value can have inside a record. */
    private static final int DEEPEST = JsonValues.DEEPEST - 1;

    private PlainValues() {}

    /** @throws IllegalArgumentException if JSON cannot carry it */
    static @Nullable Object of(@Nullable Object value) {
        return reduce(value, Integer.MAX_VALUE, other -> {
            throw new IllegalArgumentException("JSON cannot carry a "
                    + other.getClass().getName() + "; use maps, records, lists, strings, numbers and booleans");
        });
    }

    /** Drops what is nested too deeply to be read back, and so is no declared field. Refuses nothing. */
    static @Nullable Object shallow(@Nullable Object value) {
        return reduce(value, DEEPEST, other -> other);
    }

    /** A task may return anything, and has succeeded all the same. What JSON cannot carry goes as its text. */
    static @Nullable Object ofResult(@Nullable Object value) {
        return reduce(value, DEEPEST, String::valueOf);
    }

    private static @Nullable Object reduce(@Nullable Object value, int levels, Function<Object, Object> others) {
        if (value == null || JsonValues.NULL.equals(value)) {
            return null;
        }
        if (value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof JsonValues.Raw) {
            return value;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (levels == 0) {
            return null;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(item -> reduce(item, levels - 1, others)).toList();
        }
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> object.put(String.valueOf(key), reduce(item, levels - 1, others)));
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                object.put(component.getName(), reduce(read(component.getAccessor(), value), levels - 1, others));
            }
        } else {
            return others.apply(value);
        }
        return object;
    }

    private static @Nullable Object read(Method accessor, Object owner) {
        try {
            accessor.trySetAccessible();
            return accessor.invoke(owner);
        } catch (ReflectiveOperationException unreadable) {
            throw new IllegalArgumentException("cannot call " + accessor, unreadable);
        }
    }
}
