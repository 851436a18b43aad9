package dev.detent.guice;

import com.google.inject.Binding;
import com.google.inject.Injector;
import com.google.inject.Key;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the meter registry that a workflow reports to among the bindings of an injector and its parents. */
final class BoundRegistries {
    private BoundRegistries() {}

    /**
     * Returns the registry that is bound as plain {@code MeterRegistry}. Without that binding, this returns a registry
     * that reaches each one bound under a subtype or an annotation, or nothing if there is none.
     */
    static Optional<MeterRegistry> find(Injector injector) {
        Binding<MeterRegistry> plain = injector.getExistingBinding(Key.get(MeterRegistry.class));
        if (plain != null) {
            return Optional.ofNullable(plain.getProvider().get());
        }
        List<MeterRegistry> registries = Stream.iterate(injector, Objects::nonNull, Injector::getParent)
                .flatMap(level -> level.getAllBindings().values().stream())
                .filter(binding -> MeterRegistry.class.isAssignableFrom(
                        binding.getKey().getTypeLiteral().getRawType()))
                .map(binding -> (MeterRegistry) binding.getProvider().get())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (registries.size() <= 1) {
            return registries.stream().findFirst();
        }
        // A composite reports once to a registry, even if the registry is also part of another composite within it.
        CompositeMeterRegistry all = new CompositeMeterRegistry();
        registries.forEach(all::add);
        return Optional.of(all);
    }
}
