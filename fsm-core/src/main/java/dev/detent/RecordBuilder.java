package dev.detent;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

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

    private static Object value(RecordComponent component, Map<?, ?> fields) {
        Object value = fields.get(component.getName());
        Class<?> wanted = MethodType.methodType(component.getType()).wrap().returnType();
        if (value == null) {
            throw new IllegalArgumentException("it has no field '" + component.getName() + "'");
        }
        if (value instanceof Number && NUMBERS.containsKey(wanted)) {
            return NUMBERS.get(wanted).apply(new BigDecimal(value.toString()));
        }
        if (value instanceof String name && wanted.isEnum()) {
            return Stream.<Object>of(wanted.getEnumConstants())
                    .filter(constant -> letters(((Enum<?>) constant).name()).equalsIgnoreCase(letters(name)))
                    .min(Comparator.comparing(
                            constant -> !((Enum<?>) constant).name().equals(name)))
                    .orElse(value);
        }
        return value instanceof List<?> items && wanted == Set.class ? new LinkedHashSet<>(items) : value;
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\p{M}\\p{N}]", "");
    }
}
