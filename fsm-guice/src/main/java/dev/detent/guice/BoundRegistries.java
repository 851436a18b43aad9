package dev.detent.guice;

import com.google.inject.Binding;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.ProvisionException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the meter registry that a workflow reports to among the bindings of an injector and its parents. */
final class BoundRegistries {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowModule.class);

    private BoundRegistries() {}

    /**
     * Returns the registry that is bound as plain {@code MeterRegistry}. Without that binding, the method returns a
     * registry that reports to every registry bound under a subtype or an annotation. The result is empty if no
     * registry is bound.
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
                .flatMap(binding -> provide(binding).stream())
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

    /**
     * Returns the binding's registry, or empty if the registry cannot be provided while the workflow is compiled, for
     * example because it is scoped to a request or depends on the workflow. The user did not choose this registry for
     * the workflow, so its failure must not stop the service.
     */
    private static Optional<MeterRegistry> provide(Binding<?> binding) {
        try {
            return Optional.ofNullable((MeterRegistry) binding.getProvider().get());
        } catch (ProvisionException unavailable) {
            LOG.warn(
                    "a workflow's meters do not go to {}, which cannot be provided while the workflow is compiled;"
                            + " bind MeterRegistry itself to choose a registry",
                    binding.getKey(),
                    unavailable);
            return Optional.empty();
        }
    }
}
