package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.Type;
import dev.detent.internal.time.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the values to try for a field in a search for a real run. If the field is only compared with constants, the
 * candidates are the samples of its {@link ValuePartition}, and no case is missed. Otherwise the candidates also
 * include guesses that tend to satisfy a guard: the constants and the values of the fields that occur in expressions
 * with the field, and their neighbours.
 */
public final class CandidateValues {
    /** Constants are also combined in pairs, for {@code price * 2 == 1000}, if there are at most this many. */
    private static final int MAX_TO_PAIR = 4;

    private static final int MAX_RANGE = 64;
    private static final int MAX_VALUE_LENGTH = 200;
    private static final int MAX_CACHED = 1_000;

    /** A time that is later than most timers, so that those can fire first. */
    private static final BigDecimal FAR_IN_DAYS = BigDecimal.valueOf(400);

    private final FieldUsage uses;
    private final ValuePartition samples;

    /** A cache of candidate lists. A step is run once for each of its paths, and asks for the same lists each time. */
    private final Map<List<Object>, List<Object>> cache = new HashMap<>();

    private final Map<SearchVariable, List<Object>> hints;

    private boolean complete = true;

    public CandidateValues(FieldUsage uses) {
        this(uses, Map.of());
    }

    /**
     * Creates candidates in which the values that a solver has found take the place of the guesses for their fields.
     */
    public CandidateValues(FieldUsage uses, Map<SearchVariable, List<Object>> hints) {
        this.uses = uses;
        this.hints = hints;
        samples = new ValuePartition(uses, MAX_RANGE);
    }

    /** Returns whether every list returned so far had a value for each case that its field can decide. */
    boolean wereComplete() {
        return complete;
    }

    /** Returns an arbitrary valid value, for a field that nothing has read. */
    Object any(Expr.Origin origin, Field field) {
        return samples.of(origin, field).get(0).value();
    }

    /**
     * Returns the values of {@link #of} and all the field's samples. The samples are included even for a field that
     * nothing reads, since the field's bounds may matter.
     */
    List<Object> ofAnyField(Expr.Origin origin, Field field, Function<SearchVariable, Stream<Object>> current) {
        return Stream.concat(
                        of(origin, field, current).stream(),
                        samples.of(origin, field).stream().map(ValuePartition.Sample::value))
                .toList();
    }

    /**
     * Returns the numbers just outside a field's bounds, and a fraction if the field is a decimal. Another declaration
     * of the field may treat these numbers differently.
     */
    static Stream<Object> boundaryValues(Field field) {
        return Stream.of(
                        Optional.ofNullable(field.min())
                                .map(min -> NumberLine.positionOf(min).subtract(BigDecimal.ONE)),
                        Optional.ofNullable(field.max())
                                .map(max -> NumberLine.positionOf(max).add(BigDecimal.ONE)),
                        Optional.of(NumberLine.positionOf(requireNonNullElse(field.min(), 1))
                                        .add(new BigDecimal("0.5")))
                                .filter(half -> field.type().is(Type.Kind.DECIMAL)))
                .flatMap(Optional::stream);
    }

    /**
     * Returns the values to try for a field.
     *
     * @param current gives the values that a field has in the run so far
     */
    List<Object> of(Expr.Origin origin, Field field, Function<SearchVariable, Stream<Object>> current) {
        SearchVariable variable = SearchVariable.of(origin, field.name());
        List<Object> hinted = hints.getOrDefault(variable, List.of());
        if (!hinted.isEmpty()) {
            complete = false;
            return hinted;
        }
        FieldUsage.FieldGroup group = uses.group(variable).orElse(null);
        if (group == null && !uses.isRead(variable)) {
            return List.of(any(origin, field));
        }
        Stream<Object> own = samples.of(origin, field).stream().map(ValuePartition.Sample::value);
        if (group == null || samples.areExact(origin, field)) {
            return own.toList();
        }
        complete = false;
        List<Object> values = group.members().stream().flatMap(current).toList();
        if (cache.size() == MAX_CACHED) {
            cache.clear();
        }
        return cache.computeIfAbsent(
                List.of(origin, field, values),
                key -> Stream.concat(own, near(field, group, values)).distinct().toList());
    }

    private Stream<Object> near(Field field, FieldUsage.FieldGroup group, List<Object> current) {
        List<Object> constants = Stream.concat(
                        group.constants().stream(),
                        group.members().stream().flatMap(member -> uses.thresholds(member).stream()))
                .distinct()
                .toList();
        List<Object> related = Stream.concat(constants.stream(), current.stream())
                .flatMap(CandidateValues::scalarsIn)
                .toList();
        Stream<Object> distinct = !uses.needsDistinctItems() || !field.type().is(Type.Kind.LIST)
                ? Stream.empty()
                : sizes(constants)
                        .flatMap(size -> ValuePartition.fit(
                                field,
                                IntStream.range(0, size)
                                        .mapToObj(position ->
                                                numbered(field.parts().get(0), position))
                                        .toList())
                                .stream());
        return Stream.concat(distinct, near(field, related, constants));
    }

    /** Returns a value that differs from those of other positions in each part that can. */
    private static Object numbered(Field part, int position) {
        if (part.type().is(Type.Kind.RECORD)) {
            Map<String, Object> components = new LinkedHashMap<>();
            part.parts().forEach(component -> components.put(component.name(), numbered(component, position)));
            return components;
        }
        Object own = !part.allowed().isEmpty()
                ? part.allowed().get(position % part.allowed().size())
                : part.type().is(Type.Kind.STRING)
                        ? "k" + position
                        : NumberLine.positionOf(requireNonNullElse(part.min(), 1))
                                .add(BigDecimal.valueOf(position));
        return Optional.of(own)
                .filter(value -> part.type().is(Type.Kind.STRING) || part.type().isNumeric())
                .flatMap(value -> ValuePartition.fit(part, value))
                .orElseGet(() -> ValuePartition.split(part, Set.of(), 0).get(0).value());
    }

    private static Stream<Object> scalarsIn(Object value) {
        if (value instanceof Map<?, ?> components) {
            return components.values().stream().flatMap(CandidateValues::scalarsIn);
        }
        return value instanceof List<?> items ? items.stream().flatMap(CandidateValues::scalarsIn) : Stream.of(value);
    }

    private static Stream<Object> near(Field field, List<Object> related, List<Object> constants) {
        Stream<?> near = switch (field.type().kind()) {
            case INT, DECIMAL -> numbers(numbersIn(related), numbersIn(constants));
            case STRING ->
                Stream.of(
                                Stream.of("b", ""),
                                stringsIn(related).stream(),
                                sizes(constants).map("a"::repeat))
                        .flatMap(Function.identity());
            case TIMESTAMP, DURATION -> times(field, related);
            case LIST -> lists(field.parts().get(0), related, constants);
            case RECORD -> records(field.parts(), related, constants);
            case BOOL -> Stream.empty();
        };
        return near.flatMap(value -> ValuePartition.fit(field, value).stream());
    }

    /** Returns positions on the {@link NumberLine} around the related times, and around their sums with durations. */
    private static Stream<BigDecimal> times(Field field, List<Object> related) {
        List<BigDecimal> lengths = Stream.concat(
                        Stream.of(Duration.ZERO), related.stream().filter(Duration.class::isInstance))
                .map(NumberLine::positionOf)
                .distinct()
                .limit(MAX_TO_PAIR)
                .toList();
        Stream<Object> bases = field.type().is(Type.Kind.TIMESTAMP)
                ? Stream.concat(
                        related.stream().filter(Instant.class::isInstance), Stream.of(Timestamps.SIMULATION_START))
                : Stream.of(Duration.ZERO);
        BigDecimal day = ValuePartition.unitOf(field);
        return Stream.concat(
                bases.map(NumberLine::positionOf)
                        .flatMap(base ->
                                lengths.stream().flatMap(length -> Stream.of(base.add(length), base.subtract(length))))
                        .flatMap(point -> Stream.of(point.add(day), point, point.subtract(BigDecimal.ONE)))
                        .sorted(ValuePartition.SMALL_POSITIVE_FIRST),
                Stream.of(day.multiply(FAR_IN_DAYS), day.negate()));
    }

    /** Returns the field's samples, and then the guesses. */
    private static List<Object> valuesOf(Field part, List<Object> related, List<Object> constants) {
        Stream<Object> samples = part.type().is(Type.Kind.RECORD)
                ? Stream.empty()
                : ValuePartition.split(part, Set.of(), 0).stream().map(ValuePartition.Sample::value);
        return Stream.of(
                        samples,
                        near(part, related, constants),
                        part.optional() ? Stream.of(Field.NO_VALUE) : Stream.empty())
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    /** Returns a plain record, and each record that differs from it in one component. */
    private static Stream<Map<String, Object>> records(
            List<Field> components, List<Object> related, List<Object> constants) {
        Map<String, List<Object>> choices = new LinkedHashMap<>();
        components.forEach(part -> choices.put(part.name(), valuesOf(part, related, constants)));
        Map<String, Object> plain = new LinkedHashMap<>();
        choices.forEach((name, values) -> values.stream().findFirst().ifPresent(first -> plain.put(name, first)));
        return choices.entrySet().stream()
                .flatMap(choice -> choice.getValue().stream().map(value -> {
                    Map<String, Object> varied = new LinkedHashMap<>(plain);
                    varied.put(choice.getKey(), value);
                    return varied;
                }));
    }

    private static Stream<BigDecimal> numbers(List<BigDecimal> related, List<BigDecimal> constants) {
        List<BigDecimal> points = new ArrayList<>(related);
        points.add(BigDecimal.ZERO);
        for (BigDecimal one : related.size() <= 2 * MAX_TO_PAIR ? related : List.<BigDecimal>of()) {
            for (BigDecimal other : constants.size() <= MAX_TO_PAIR ? constants : List.<BigDecimal>of()) {
                points.addAll(List.of(one.add(other), other.subtract(one), one.multiply(other)));
                points.add(other.signum() == 0 ? one : one.divide(other, Math.max(one.scale(), 0), RoundingMode.FLOOR));
            }
        }
        return points.stream()
                .flatMap(point -> Stream.of(point.add(BigDecimal.ONE), point, point.subtract(BigDecimal.ONE)))
                .sorted(ValuePartition.SMALL_POSITIVE_FIRST);
    }

    private static Stream<List<?>> lists(Field item, List<Object> related, List<Object> constants) {
        boolean hasStrings = item.type().is(Type.Kind.STRING) && item.allowed().isEmpty();
        List<?> items = hasStrings ? stringsIn(related) : valuesOf(item, related, constants);
        if (!hasStrings && items.isEmpty()) {
            return Stream.empty();
        }
        Object plain = hasStrings ? "a" : items.get(0);
        return Stream.<Stream<List<?>>>of(
                        Stream.of(List.of(plain), hasStrings ? items : List.of(plain, plain)),
                        items.stream().map(List::of),
                        sizes(constants).map(size -> Collections.nCopies(size, plain)))
                .flatMap(Function.identity());
    }

    private static Stream<Integer> sizes(List<Object> constants) {
        return numbersIn(constants).stream()
                .filter(size -> size.signum() >= 0 && size.compareTo(BigDecimal.valueOf(MAX_VALUE_LENGTH)) <= 0)
                .flatMap(size -> Stream.of(size.intValue(), size.intValue() + 1));
    }

    private static List<BigDecimal> numbersIn(List<Object> values) {
        return values.stream()
                .filter(Number.class::isInstance)
                .map(NumberLine::positionOf)
                .distinct()
                .toList();
    }

    private static List<String> stringsIn(List<Object> values) {
        return values.stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .distinct()
                .toList();
    }
}
