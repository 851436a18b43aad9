package dev.detent.internal.sql;

import java.util.List;
import java.util.stream.Stream;

/** A statement, and a list of values for each time that it is to run. */
record Batch(String statement, List<? extends List<?>> rows) {
    static Batch of(String statement, Stream<? extends List<?>> rows) {
        return new Batch(statement, rows.toList());
    }
}
