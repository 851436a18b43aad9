package dev.detent.internal.threads;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The times at which one store's attempts have ended or timed out, until those ends are stored. Thread-safe. */
public final class UnstoredEnds {
    /** The times of each id. The lists are immutable. */
    private final Map<String, List<Long>> byId = new ConcurrentHashMap<>();

    public void add(String id, long time) {
        byId.merge(
                id,
                List.of(time),
                (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
    }

    public void remove(String id, long time) {
        byId.computeIfPresent(id, (same, all) -> {
            List<Long> others = new ArrayList<>(all);
            others.remove(Long.valueOf(time));
            return others.isEmpty() ? null : List.copyOf(others);
        });
    }

    public Optional<Long> earliest(String id) {
        return Optional.ofNullable(byId.get(id)).map(Collections::min);
    }
}
