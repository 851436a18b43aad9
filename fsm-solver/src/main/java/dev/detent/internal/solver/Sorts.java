package dev.detent.internal.solver;

import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.DenseNumbering;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How values stand for numbers in the solver. A string is a code, so only its equality is known. A list is its size,
 * and a time is its position on the {@link NumberLine}.
 */
final class Sorts {
    static final String BOOL = "Bool";
    static final String INT = "Int";
    static final String REAL = "Real";

    private final DenseNumbering<String> strings = new DenseNumbering<>();

    static String of(Type type) {
        return switch (type.kind()) {
            case BOOL -> BOOL;
            case INT, STRING, LIST, RECORD -> INT;
            case DECIMAL, TIMESTAMP, DURATION -> REAL;
        };
    }

    String constant(Object value, Type type) {
        if (value instanceof String text) {
            return Integer.toString(strings.numberOf(text));
        }
        if (value instanceof List<?> items) {
            return Integer.toString(items.size());
        }
        return value instanceof Boolean
                ? value.toString()
                : number(NumberLine.contains(value) ? NumberLine.positionOf(value) : BigDecimal.ZERO, of(type));
    }

    static String number(BigDecimal value, String sort) {
        String digits = value.abs()
                .setScale(Math.max(value.scale(), sort.equals(REAL) ? 1 : 0))
                .toPlainString();
        return value.signum() < 0 ? Formula.apply("-", digits) : digits;
    }

    /** Returns the condition that a term is a value which the field allows. */
    String isAllowed(String term, Field field) {
        List<String> conditions = new ArrayList<>();
        Optional.ofNullable(field.min())
                .ifPresent(min -> conditions.add(Formula.apply(">=", term, constant(min, field.type()))));
        Optional.ofNullable(field.max())
                .ifPresent(max -> conditions.add(Formula.apply("<=", term, constant(max, field.type()))));
        if (field.type().is(Type.Kind.LIST)) {
            conditions.add(Formula.apply(">=", term, "0"));
        } else if (!field.allowed().isEmpty()) {
            conditions.add(Formula.any(field.allowed().stream()
                    .map(value -> Formula.apply("=", term, constant(value, field.type())))
                    .toList()));
        }
        return Formula.all(conditions);
    }

    /** Returns the field's value for a number of the solver's model, if the field has such a value. */
    Optional<Object> valueOf(BigDecimal number, Field field) {
        if (!field.type().is(Type.Kind.STRING)) {
            return field.type().isOrdered() ? NumberLine.valueAt(number, field) : Optional.empty();
        }
        if (number.signum() >= 0 && number.compareTo(BigDecimal.valueOf(strings.size())) < 0) {
            return Optional.of(strings.value(number.intValue()));
        }
        return Stream.iterate("v" + number, text -> text + "v")
                .filter(text -> !strings.has(text))
                .<Object>map(text -> text)
                .findFirst();
    }
}
