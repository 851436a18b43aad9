package dev.detent.internal.sql.dialect;

import java.util.List;
import java.util.stream.Stream;

/** An SQL statement, with a list of parameter values for each time that it is to run. */
public record BatchStatement(String statement, List<? extends List<?>> rows) {
    public static BatchStatement of(String statement, Stream<? extends List<?>> rows) {
        return new BatchStatement(statement, rows.toList());
    }
}
