package dev.detent.internal.verify.search;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.ValueConversion;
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
 * own class. The absence of an optional value is a class too.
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
            return (exact || Field.NO_VALUE.equals(other))
                    ? compare(other, value) == 0
                    : thresholds.stream().allMatch(threshold -> compare(other, threshold) == compare(value, threshold));
        }

        /** Compares numbers and times by their order, and other values only for equality, as the classes do. */
        private static int compare(Object one, Object other) {
            return NumberLine.contains(one) && NumberLine.contains(other)
                    ? NumberLine.positionOf(one).compareTo(NumberLine.positionOf(other))
                    : ValueConversion.canonical(one).equals(ValueConversion.canonical(other)) ? 0 : 1;
        }
    }

    /**
     * Orders positive numbers first, and then by magnitude, because small positive values make the most natural runs.
     */
    static final Comparator<BigDecimal> SMALL_POSITIVE_FIRST =
            Comparator.comparing((BigDecimal number) -> number.signum() <= 0).thenComparing(number -> number.abs());

    private static final int MAX_RANGES = 8;
    private static final BigDecimal SECONDS_OF_A_DAY = BigDecimal.valueOf(86_400);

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
                List.of(origin, field),
                key -> Stream.concat(
                                split(SearchVariable.of(origin, field.name()), field).stream(),
                                field.optional() ? Stream.of(new Sample(Field.NO_VALUE, true)) : Stream.empty())
                        .toList());
    }

    public boolean areExact(Expr.Origin origin, Field field) {
        return of(origin, field).stream().allMatch(Sample::exact);
    }

    /**
     * Returns whether the field has a finite number of values, so that following its value through {@code set}
     * operations terminates.
     */
    public static boolean isFinite(Field field) {
        return field.type().is(Type.Kind.BOOL)
                || !field.allowed().isEmpty()
                || (field.type().is(Type.Kind.INT) && field.min() != null && field.max() != null);
    }

    private List<Sample> split(SearchVariable variable, Field field) {
        Set<Object> thresholds = uses.thresholds(variable);
        boolean followsEachValue =
                isFinite(field) && uses.group(variable).isPresent() && thresholds.size() <= MAX_RANGES;
        return split(field, thresholds, followsEachValue ? maxExactRange : 0);
    }

    /** Returns the samples of the values that a field can have, apart from its absence. */
    static List<Sample> split(Field field, Set<Object> thresholds, int widest) {
        return switch (field.type().kind()) {
            case BOOL -> exactly(Stream.of(false, true));
            case LIST -> List.of(new Sample(List.of(), false));
            case RECORD -> throw new IllegalArgumentException("only the item of a list is a record");
            case STRING -> field.allowed().isEmpty() ? strings(thresholds) : exactly(field.allowed().stream());
            case INT, DECIMAL, TIMESTAMP, DURATION -> numbers(field, thresholds, widest);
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
        return Stream.concat(
                        Stream.of(new Sample(other, false)),
                        exactly(thresholds.stream().filter(String.class::isInstance)).stream())
                .toList();
    }

    private static List<Sample> numbers(Field field, Set<Object> thresholds, int widest) {
        boolean whole = field.type().is(Type.Kind.INT);
        Integer scale = NumberLine.scaleOf(field);
        TreeSet<BigDecimal> points = new TreeSet<>();
        Stream.concat(thresholds.stream(), Stream.of(field.min(), field.max()))
                .filter(point -> point != null && NumberLine.contains(point))
                .map(NumberLine::positionOf)
                .forEach(point -> points.addAll(
                        scale == null
                                ? List.of(point)
                                : List.of(
                                        point.setScale(scale, RoundingMode.FLOOR),
                                        point.setScale(scale, RoundingMode.CEILING))));
        Map<BigDecimal, Boolean> values = new TreeMap<>(SMALL_POSITIVE_FIRST);
        BigDecimal below = null;
        for (BigDecimal point : points) {
            values.put(point, true);
            if (below != null && whole && point.subtract(below).compareTo(BigDecimal.valueOf(widest)) <= 0) {
                Stream.iterate(below, value -> value.compareTo(point) < 0, BigDecimal.ONE::add)
                        .forEach(value -> values.put(value, true));
            } else {
                between(below, point, field).ifPresent(value -> values.put(value, false));
            }
            below = point;
        }
        between(below, null, field).ifPresent(value -> values.put(value, false));
        return values.entrySet().stream()
                .flatMap(entry ->
                        NumberLine.valueAt(entry.getKey(), field)
                                .map(value -> new Sample(value, entry.getValue()))
                                .stream())
                .toList();
    }

    /** Returns the difference between two values of the field that people would write: a day for times, or else 1. */
    static BigDecimal unitOf(Field field) {
        return field.type().isTemporal() ? SECONDS_OF_A_DAY : BigDecimal.ONE;
    }

    /** Returns a value of the field that is strictly between two bounds, if there is one. A null bound is no limit. */
    private static Optional<BigDecimal> between(@Nullable BigDecimal low, @Nullable BigDecimal high, Field field) {
        Integer scale = NumberLine.scaleOf(field);
        List<BigDecimal> steps = List.of(
                unitOf(field), BigDecimal.ONE, scale == null ? BigDecimal.ONE : BigDecimal.ONE.movePointLeft(scale));
        return Stream.concat(
                        steps.stream()
                                .flatMap(step -> Stream.of(
                                        step,
                                        low == null ? null : low.add(step),
                                        high == null ? null : high.subtract(step))),
                        Stream.of(
                                low == null || high == null
                                        ? null
                                        : low.add(high).divide(BigDecimal.valueOf(2))))
                .filter(value -> value != null
                        && (low == null || value.compareTo(low) > 0)
                        && (high == null || value.compareTo(high) < 0)
                        && NumberLine.valueAt(value, field).isPresent())
                .findFirst();
    }

    /** Returns the value converted to the field's type. The result is empty if the field does not accept the value. */
    static Optional<Object> fit(Field field, Object value) {
        if (value instanceof BigDecimal position) {
            return NumberLine.valueAt(position, field);
        }
        try {
            return Optional.of(field.accept(value));
        } catch (BadValueException doesNotFit) {
            return Optional.empty();
        }
    }
}
