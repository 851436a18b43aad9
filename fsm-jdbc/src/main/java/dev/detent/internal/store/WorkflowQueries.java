package dev.detent.internal.store;

import dev.detent.internal.sql.InstanceQueries;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoreQueries;
import dev.detent.jdbc.StoredInstance;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries about one workflow through {@link InstanceQueries}. A state is looked up under every name by which it
 * is stored.
 */
record WorkflowQueries<S>(StoreCore<S, ?, ?> engine, InstanceQueries catalog) implements StoreQueries<S> {
    @Override
    public Page<StoredInstance> inState(S state, int limit, @Nullable String after) {
        return catalog.inState(workflow(), storedNames(state), Long.MAX_VALUE, limit, after);
    }

    @Override
    public Page<StoredInstance> stuckIn(S state, Duration atLeast, int limit, @Nullable String after) {
        long enteredBy =
                engine.now() - DurationChecks.notNegative("atLeast", atLeast).toMillis();
        return catalog.inState(workflow(), storedNames(state), enteredBy, limit, after);
    }

    private List<String> storedNames(S state) {
        String name = engine.spelling.nameOfState(state);
        return catalog.states(workflow()).stream()
                .filter(stored -> engine.currentName(stored).equals(name))
                .toList();
    }

    @Override
    public Map<S, Long> counts() {
        Map<S, Long> counts = new HashMap<>();
        catalog.counts(workflow())
                .forEach((name, count) ->
                        engine.spelling.state(name).ifPresent(state -> counts.merge(state, count, Long::sum)));
        return Map.copyOf(counts);
    }

    @Override
    public Page<HistoryEntry> history(String id, int limit, @Nullable String after) {
        return catalog.history(workflow(), id, limit, after);
    }

    @Override
    public Page<ParkedWork> parked(int limit, @Nullable String after) {
        return catalog.parked(workflow(), limit, after);
    }

    private String workflow() {
        return engine.table.name();
    }
}
