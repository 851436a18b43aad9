package dev.detent.internal.binding;

import dev.detent.Listener;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The listeners and meters that are told of a workflow's steps.
 *
 * @param identity gives a sync instance's id from its context
 * @param writesLogs whether the lines of SCXML's {@code <log>} are written, which they are not in a simulation
 */
public record ObserverSettings<S, E, C>(
        List<Listener<S, E, C>> listeners,
        @Nullable MeterRegistry registry,
        Set<Timing> timings,

        @Nullable Function<? super C, ?> identity,
        boolean writesLogs) {
    public ObserverSettings(
            List<Listener<S, E, C>> listeners,
            @Nullable MeterRegistry registry,
            Set<Timing> timings,
            @Nullable Function<? super C, ?> identity) {
        this(listeners, registry, timings, identity, true);
    }

    public static <S, E, C> ObserverSettings<S, E, C> none() {
        return new ObserverSettings<>(List.of(), null, Set.of(), null, false);
    }
}
