package dev.detent.internal.step;

import dev.detent.internal.table.Table;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** The gauges of a runtime that holds instances. */
public final class Gauges {
    /** Stands for the row of an instance that is not held. */
    public static final int NO_ROW = -1;

    /**
     * Micrometer keeps only the first gauge of a name and tags. So all runtimes of workflows with one name, such as an
     * old version that drains and its successor, add to one value.
     */
    private static final Map<MeterRegistry, Map<List<Object>, LongAdder>> VALUES = new WeakHashMap<>();

    private final List<LongAdder> instances;
    private final LongAdder waiting;

    Gauges(Table table, MeterRegistry registry, Tags workflow) {
        Map<String, LongAdder> byState = new HashMap<>();
        instances = IntStream.range(0, table.rows().size())
                .mapToObj(row -> byState.computeIfAbsent(
                        table.tagOf(row),
                        state -> gauge(registry, "fsm.instances", "Instances held", workflow.and("state", state))))
                .toList();
        waiting = gauge(registry, "fsm.mailbox.size", "Calls that wait in mailboxes", workflow);
    }

    private static synchronized LongAdder gauge(MeterRegistry registry, String name, String description, Tags tags) {
        LongAdder value = VALUES.computeIfAbsent(registry, key -> new HashMap<>())
                .computeIfAbsent(List.of(name, tags), key -> new LongAdder());
        // Micrometer warns of a gauge that is registered twice.
        if (registry.find(name).tags(tags).gauge() == null) {
            Gauge.builder(name, value, LongAdder::sum)
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }
        return value;
    }

    public void moved(int fromRow, int toRow) {
        if (fromRow != NO_ROW) {
            instances.get(fromRow).decrement();
        }
        if (toRow != NO_ROW) {
            instances.get(toRow).increment();
        }
    }

    public void waiting(int change) {
        waiting.add(change);
    }
}
