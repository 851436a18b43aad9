package dev.detent.internal.verify.search;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a field's values into the classes that its comparisons with constants tell apart, and gives one sample value
 * of each class. If a field has a small range and is used in more than comparisons with constants, each value gets its
 * own class.
 */
public final class ValuePartition {
    /**
     * One value that represents its class.
     *
     * @param exact whether the value is the only one of its class
     */
    public record Sample(Object value, boolean exact) {
        /** Returns whether a value is in this sample's class, for a field that is compared with the given constants. */
        public boolean includes(Object other, Set<Object> thresholds) {
            return exact
                    ? compare(other, value) == 0
                    : thresholds.stream().allMatch(threshold -> compare(other, threshold) == compare(value, threshold));
        }

        /**
         * Compares numbers by their order, and other values only for equality, since classes depend on no other order.
         */
        private static int compare(Object one, Object other) {
            return one instanceof Number && other instanceof Number
                    ? decimal(one).compareTo(decimal(other))
                    : one.equals(other) ? 0 : 1;
        }
    }

    /**
     * Orders positive numbers first, and then by magnitude, because small positive values make the most natural runs.
     */
    static final Comparator<BigDecimal> SMALL_POSITIVE_FIRST =
            Comparator.comparing((BigDecimal number) -> number.signum() <= 0).thenComparing(number -> number.abs());

    private static final int MAX_RANGES = 8;

    private final FieldUsage uses;
    private final int maxExactRange;
    private final Map<List<Object>, List<Sample>> known = new HashMap<>();

    /**
     * Creates the partition for fields that are used as {@code uses} records.
     *
     * @param widest the largest range between two constants in which each value is given its own class
     */
    public ValuePartition(FieldUsage uses, int widest) {
        this.maxExactRange = widest;
        this.uses = uses;
    }

    public List<Sample> of(Expr.Origin origin, Field field) {
        return known.computeIfAbsent(
                List.of(origin, field), key -> split(SearchVariable.of(origin, field.name()), field));
    }

    public boolean areExact(Expr.Origin origin, Field field) {
        return of(origin, field).stream().allMatch(Sample::exact);
    }

    /**
     * Returns whether the field has a finite number of values, so that following its value through {@code set}
     * operations terminates.
     */
    public static boolean isFinite(Field field) {
        return field.type() == Type.BOOL
                || !field.allowed().isEmpty()
                || (field.type() == Type.INT && field.min() != null && field.max() != null);
    }

    private List<Sample> split(SearchVariable variable, Field field) {
        Set<Object> thresholds = uses.thresholds(variable);
        return switch (field.type()) {
            case BOOL -> exactly(Stream.of(false, true));
            case LIST -> List.of(new Sample(List.of(), false));
            case STRING -> field.allowed().isEmpty() ? strings(thresholds) : exactly(field.allowed().stream());
            case INT, DECIMAL ->
                numbers(
                        field,
                        thresholds,
                        isFinite(field) && uses.group(variable).isPresent() && thresholds.size() <= MAX_RANGES
                                ? maxExactRange
                                : 0);
        };
    }

    private static List<Sample> exactly(Stream<?> values) {
        return values.map(value -> new Sample(value, true)).toList();
    }

    private static List<Sample> strings(Set<Object> thresholds) {
        String other = Stream.iterate("a", text -> text + "a")
                .filter(text -> !thresholds.contains(text))
                .findFirst()
                .orElseThrow();
        return Stream.concat(Stream.of(new Sample(other, false)), exactly(thresholds.stream()).stream())
                .toList();
    }

    private static List<Sample> numbers(Field field, Set<Object> thresholds, int widest) {
        boolean whole = field.type() == Type.INT;
        TreeSet<BigDecimal> points = new TreeSet<>();
        Stream.concat(thresholds.stream(), Stream.of(field.min(), field.max()))
                .filter(Number.class::isInstance)
                .map(ValuePartition::decimal)
                .forEach(point -> points.addAll(
                        whole
                                ? List.of(
                                        point.setScale(0, RoundingMode.FLOOR), point.setScale(0, RoundingMode.CEILING))
                                : List.of(point)));
        Map<BigDecimal, Boolean> values = new TreeMap<>(SMALL_POSITIVE_FIRST);
        BigDecimal below = null;
        for (BigDecimal point : points) {
            values.put(point, true);
            if (below != null && whole && point.subtract(below).compareTo(BigDecimal.valueOf(widest)) <= 0) {
                Stream.iterate(below, value -> value.compareTo(point) < 0, BigDecimal.ONE::add)
                        .forEach(value -> values.put(value, true));
            } else {
                between(below, point, whole).ifPresent(value -> values.put(value, false));
            }
            below = point;
        }
        between(below, null, whole).ifPresent(value -> values.put(value, false));
        return values.entrySet().stream()
                .flatMap(entry -> fit(field, entry.getKey()).map(value -> new Sample(value, entry.getValue())).stream())
                .toList();
    }

    /** Returns a value strictly between two bounds, if there is one. A null bound is no limit. */
    private static Optional<BigDecimal> between(@Nullable BigDecimal low, @Nullable BigDecimal high, boolean whole) {
        return Stream.of(
                        BigDecimal.ONE,
                        low == null ? null : low.add(BigDecimal.ONE),
                        high == null ? null : high.subtract(BigDecimal.ONE),
                        whole || low == null || high == null
                                ? null
                                : low.add(high).divide(BigDecimal.valueOf(2)))
                .filter(value -> value != null
                        && (low == null || value.compareTo(low) > 0)
                        && (high == null || value.compareTo(high) < 0))
                .findFirst();
    }

    /** Returns the value converted to the field's type. The result is empty if the field does not accept the value. */
    static Optional<Object> fit(Field field, Object value) {
        try {
            return Optional.of(field.accept(
                    value instanceof BigDecimal number && field.type() == Type.INT
                            ? number.toBigIntegerExact()
                            : value));
        } catch (BadValueException | ArithmeticException doesNotFit) {
            return Optional.empty();
        }
    }

    public static BigDecimal decimal(Object number) {
        return number instanceof BigDecimal exact ? exact : BigDecimal.valueOf(((Number) number).longValue());
    }
}
