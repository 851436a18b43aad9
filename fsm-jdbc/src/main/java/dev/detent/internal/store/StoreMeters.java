package dev.detent.internal.store;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.jdbc.ParkedWork;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The store's own counters, beside those of the workflow. */
final class StoreMeters {
    private final Map<ParkedWork.Kind, Counter> parked = new EnumMap<>(ParkedWork.Kind.class);
    private final @Nullable Counter conflicts;

    StoreMeters(@Nullable MeterRegistry registry, String workflow) {
        if (registry == null) {
            conflicts = null;
            return;
        }
        conflicts = Counter.builder("fsm.conflicts")
                .description("Steps that were not committed because another node had written first")
                .tag("workflow", workflow)
                .register(registry);
        for (ParkedWork.Kind kind : ParkedWork.Kind.values()) {
            parked.put(
                    kind,
                    Counter.builder("fsm.parked")
                            .description("Items of work that were parked after failing too often")
                            .tags("workflow", workflow, "kind", MessageText.kebabCase(kind))
                            .register(registry));
        }
    }

    void conflict() {
        Optional.ofNullable(conflicts).ifPresent(Counter::increment);
    }

    void parked(ParkedWork.Kind kind) {
        Optional.ofNullable(parked.get(kind)).ifPresent(Counter::increment);
    }
}
