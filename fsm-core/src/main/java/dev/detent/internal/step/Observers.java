package dev.detent.internal.step;

import dev.detent.Listener;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Who is to hear of a workflow's steps.
 *
 * @param identity gives a sync instance's id from its context
 */
public record Observers<S, E, C>(
        List<Listener<S, E, C>> listeners,
        @Nullable MeterRegistry registry,
        Set<Timing> timings,
        Clock clock,
        @Nullable Function<? super C, ?> identity) {

    public static <S, E, C> Observers<S, E, C> of(Listener<S, E, C> listener) {
        return new Observers<>(List.of(listener), null, Set.of(), Clock.systemUTC(), null);
    }
}
