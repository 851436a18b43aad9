package dev.detent.internal.expr;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Expr.Operator;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operations on lists and records. Items are compared as {@code ==} compares them. */
final class ListOperations {
    /**
     * The maximum length of a string or a list. Without a limit, a {@code set} in a loop could double a value until
     * memory ran out.
     */
    private static final int MAX_LENGTH = 1 << 22;

    private ListOperations() {}

    static void checkLength(long length) {
        if (length > MAX_LENGTH) {
            throw new ArithmeticException("overflow: a string or list would be longer than " + MAX_LENGTH);
        }
    }

    /** Returns what a result of {@code map} counts against the maximum length: its characters and items, or else 1. */
    static long length(Object value) {
        if (value instanceof Map<?, ?> components) {
            return length(components.values());
        }
        if (value instanceof Collection<?> items) {
            return items.stream().mapToLong(ListOperations::length).sum();
        }
        return value instanceof String text ? text.length() : 1;
    }

    static List<?> join(List<?> first, List<?> second) {
        checkLength((long) first.size() + second.size());
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static List<?> without(List<?> items, List<?> removed) {
        Set<Object> unwanted = removed.stream().map(ValueConversion::canonical).collect(Collectors.toSet());
        return items.stream()
                .filter(item -> !unwanted.contains(ValueConversion.canonical(item)))
                .toList();
    }

    static boolean contains(List<?> items, Object item) {
        return item instanceof String
                ? items.contains(item)
                : items.stream().map(ValueConversion::canonical).anyMatch(ValueConversion.canonical(item)::equals);
    }

    static Object itemAt(List<?> items, long index, boolean isIndexMasked) {
        if (index < 0 || index >= items.size()) {
            throw new EvaluationException("the index " + (isIndexMasked ? SensitiveValues.MASK : index)
                    + " is out of range for a list of " + MessageText.count(items.size(), "item"));
        }
        return items.get((int) index);
    }

    /** Returns the first of the least items for {@link Operator#MIN}, and otherwise the first of the greatest. */
    static Object extreme(List<?> items, Operator operator) {
        Comparator<Object> order = Comparisons::compare;
        return items.stream()
                .<Object>map(item -> item)
                .reduce(operator == Operator.MIN ? BinaryOperator.minBy(order) : BinaryOperator.maxBy(order))
                .orElseThrow(() -> new EvaluationException("an empty list has no " + MessageText.kebabCase(operator)));
    }

    /** Returns the record with these names and values, which alternate. */
    static Map<String, Object> record(Object[] namesAndValues) {
        Map<String, Object> components = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            components.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        components.values().removeIf(Field.NO_VALUE::equals);
        return Collections.unmodifiableMap(components);
    }
}
