package dev.detent;

import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.EnumSpelling;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record of a payload that is a map of fields, as one that has been held or stored is. */
final class RecordBuilder {
    private static final Map<Class<?>, Function<BigDecimal, Object>> NUMBERS = Map.of(
            Long.class, BigDecimal::longValueExact,
            Integer.class, BigDecimal::intValueExact,
            Short.class, BigDecimal::shortValueExact,
            Byte.class, BigDecimal::byteValueExact,
            Double.class, BigDecimal::doubleValue,
            Float.class, BigDecimal::floatValue,
            BigInteger.class, BigDecimal::toBigIntegerExact,
            BigDecimal.class, number -> number);

    private RecordBuilder() {}

    static <P> P build(Class<P> type, Map<?, ?> fields) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            Constructor<P> constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.trySetAccessible();
            return constructor.newInstance(Stream.of(components)
                    .map(component -> value(component, fields))
                    .toArray());
        } catch (ReflectiveOperationException | ArithmeticException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "the payload " + fields.keySet() + " does not make a " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    private static @Nullable Object value(RecordComponent component, Map<?, ?> fields) {
        Object value = fields.get(component.getName());
        if (value == null && (component.getType().isPrimitive() || !fields.containsKey(component.getName()))) {
            throw new IllegalArgumentException("it has no field '" + component.getName() + "'");
        }
        return convert(value, component.getGenericType());
    }

    /** Returns the value as the type has it, or unchanged if it has no such form. */
    private static @Nullable Object convert(@Nullable Object value, Type type) {
        if (type instanceof ParameterizedType generic) {
            return convertGeneric(value, generic);
        }
        if (!(type instanceof Class<?> plain)) {
            return value;
        }
        Class<?> wanted = MethodType.methodType(plain).wrap().returnType();
        if (value instanceof Number && NUMBERS.containsKey(wanted)) {
            return NUMBERS.get(wanted).apply(new BigDecimal(value.toString()));
        }
        if (value instanceof String name && wanted.isEnum()) {
            return constant(wanted, name);
        }
        if (value instanceof Map<?, ?> fields && wanted.isRecord()) {
            return build(wanted, fields);
        }
        return value instanceof List<?> items && wanted == Set.class ? new LinkedHashSet<>(items) : value;
    }

    private static @Nullable Object convertGeneric(@Nullable Object value, ParameterizedType type) {
        Type[] arguments = type.getActualTypeArguments();
        if (value instanceof List<?> items && arguments.length == 1) {
            return convert(
                    items.stream().map(item -> convert(item, arguments[0])).toList(), type.getRawType());
        }
        if (value instanceof Map<?, ?> entries && type.getRawType().equals(Map.class)) {
            Map<Object, @Nullable Object> converted = new LinkedHashMap<>(entries);
            converted.replaceAll((key, item) -> convert(item, arguments[1]));
            return converted;
        }
        return convert(value, type.getRawType());
    }

    private static Object constant(Class<?> type, String name) {
        Map<String, Object> constants = Stream.<Object>of(type.getEnumConstants())
                .collect(Collectors.toMap(constant -> ((Enum<?>) constant).name(), constant -> constant));
        return EnumSpelling.find(name, constants.keySet())
                .map(constants::get)
                .orElseThrow(() -> new IllegalArgumentException(
                        "no single constant of " + type.getSimpleName() + " stands for " + Words.quote(name)));
    }
}
