package dev.detent.bench.dispatch;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The workloads that are {@code order-distinct} with one more of Detent's features, or in a busier JVM. */
enum Feature {
    /** A paid order is canceled after 30 days, on the system's clock. */
    TIMER,
    /** Each transition also counts itself in a data field. */
    SET,
    /** The instance has an id, which is in the MDC while its steps run. */
    IDENTIFIED,
    /** A listener hears of each step. */
    LISTENER,
    /** Many other workflows have run first, so the JIT compiler has seen all kinds of steps, guards and actions. */
    MIXED;

    String workload() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Optional<Feature> ofWorkload(String workload) {
        return Stream.of(values())
                .filter(feature -> feature.workload().equals(workload))
                .findFirst();
    }
}
