package dev.detent.jdbc;

import java.util.List;
import java.util.Optional;

/** Part of a query's result. */
public interface Page<T> {
    /** At most as many as the query's limit. */
    List<T> items();

    /** What to pass as {@code after} for the next page; empty if this is the last. */
    Optional<String> next();
}
