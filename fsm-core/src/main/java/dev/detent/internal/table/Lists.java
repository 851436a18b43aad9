package dev.detent.internal.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Maps a list without a stream. A stored instance is restored and saved for each event, which maps a dozen lists of one
 * item or none; with streams, the round trip is nearly twice as long.
 */
public final class Lists {
    private Lists() {}

    public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> mapper) {
        if (items.isEmpty()) {
            return List.of();
        }
        List<R> mapped = new ArrayList<>(items.size());
        for (T item : items) {
            mapped.add(mapper.apply(item));
        }
        return Collections.unmodifiableList(mapped);
    }
}
