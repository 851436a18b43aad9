package dev.detent.internal.step;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The Micrometer gauges of a runtime that keeps instances in memory. */
public final class InstanceGauges {

    private static final String MAILBOXES = "fsm.mailbox.size";

    /**
     * The values behind the gauges of each registry. Micrometer keeps only the first gauge with a given name and tags.
     * All runtimes of workflows with one name, such as an old version that is draining and its successor, therefore add
     * to one shared value.
     */
    private static final Map<MeterRegistry, Map<List<Object>, LongAdder>> VALUES = new WeakHashMap<>();

    private final Map<String, LongAdder> instances = new HashMap<>();
    private final LongAdder waiting;

    InstanceGauges(List<String> stateTags, MeterRegistry registry, Tags workflow) {
        // Micrometer warns when a gauge is registered twice, so gauges are registered again only if they have been
        // removed from the registry.
        boolean absent = registry.find(MAILBOXES).tags(workflow).gauge() == null;
        stateTags.forEach(state -> instances.put(
                state,
                gauge(registry, "fsm.instances", "Instances kept in memory", workflow.and("state", state), absent)));

        waiting = gauge(registry, MAILBOXES, "Calls that wait in mailboxes", workflow, absent);
    }

    private static synchronized LongAdder gauge(
            MeterRegistry registry, String name, String description, Tags tags, boolean absent) {
        Map<List<Object>, LongAdder> values = VALUES.computeIfAbsent(registry, key -> new HashMap<>());
        LongAdder known = values.get(List.of(name, tags));
        if (known != null && !absent) {
            return known;
        }
        LongAdder offered = known != null ? known : new LongAdder();
        Meter.Id registered = Gauge.builder(name, offered, LongAdder::sum)
                .description(description)
                .tags(tags)
                .register(registry)
                .getId();
        // A MeterFilter may give several gauges one id. All those gauges then add to the first gauge's value.
        LongAdder value = values.computeIfAbsent(List.of(registered), key -> offered);
        values.put(List.of(name, tags), value);
        return value;
    }

    /**
     * Counts an instance under its current state, in place of the state that it was last counted under. Returns the
     * value that now counts the instance, if any.
     *
     * @param counted what the last call for this instance returned, or null if the instance is not counted
     * @param instance the instance, or null if the runtime no longer keeps it
     */
    public @Nullable LongAdder updateCount(@Nullable LongAdder counted, @Nullable Interpreter<?, ?, ?> instance) {
        LongAdder present =
                instance == null ? null : instances.get(instance.linkedRow().tag());
        if (counted != null) {
            counted.decrement();
        }
        if (present != null) {
            present.increment();
        }
        return present;
    }

    public void waiting(int change) {
        waiting.add(change);
    }
}
