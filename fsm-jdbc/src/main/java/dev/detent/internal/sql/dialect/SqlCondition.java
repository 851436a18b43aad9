package dev.detent.internal.sql.dialect;

import java.util.List;
import java.util.stream.Stream;

/** A part of a WHERE clause, with the values of its parameters. */
public record SqlCondition(String text, List<Object> values) {
    /** Returns the standard's comparison of a row of columns with a row of values. */
    static SqlCondition ofRows(List<String> columns, String operator, List<Object> values) {
        return new SqlCondition(
                "(" + String.join(", ", columns) + ") " + operator + " (?" + ", ?".repeat(values.size() - 1) + ")",
                values);
    }

    /** Returns the parameters of a whole statement, with the values of each condition in the condition's place. */
    public static Object[] parameters(Object... valuesAndConditions) {
        return Stream.of(valuesAndConditions)
                .flatMap(value ->
                        value instanceof SqlCondition condition ? condition.values().stream() : Stream.of(value))
                .toArray();
    }
}
