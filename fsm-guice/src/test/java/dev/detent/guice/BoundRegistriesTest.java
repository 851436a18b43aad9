package dev.detent.guice;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.name.Names;
import dev.detent.Workflow;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

/** A workflow reports to the injector's registry, under whichever type and annotation that registry is bound. */
class BoundRegistriesTest {
    private static final Key<MeterRegistry> NAMED = Key.get(MeterRegistry.class, Names.named("app"));

    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final SimpleMeterRegistry other = new SimpleMeterRegistry();
    private final Module subtype =
            binder -> binder.bind(SimpleMeterRegistry.class).toInstance(registry);
    private final Module door = WorkflowModule.fromBuilder(
            "door",
            String.class,
            String.class,
            Void.class,
            builder -> builder.finals("Shut").from("Open").on("shut").to("Shut").initial("Open"));

    private static void takeOneTransition(Injector injector) {
        injector.getInstance(new Key<Workflow<String, String, Void>>() {})
                .start()
                .fire("shut")
                .orThrow();
    }

    private static double transitions(MeterRegistry registry) {
        return registry.find("fsm.transitions").tag("event", "shut").counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    @Test
    void findsASubtype() {
        takeOneTransition(Guice.createInjector(subtype, door));

        assertThat(transitions(registry)).isOne();
    }

    @Test
    void findsASubtypeInAParentInjector() {
        takeOneTransition(Guice.createInjector(subtype).createChildInjector(door));

        assertThat(transitions(registry)).isOne();
    }

    @Test
    void reportsOnceToEachOfSeveralRegistries() {
        takeOneTransition(Guice.createInjector(subtype, door, binder -> {
            binder.bind(NAMED).toInstance(other);
            binder.bind(Key.get(MeterRegistry.class, Names.named("alias"))).to(SimpleMeterRegistry.class);
        }));

        assertThat(transitions(registry)).isOne();
        assertThat(transitions(other)).isOne();
    }

    @Test
    void reportsOnceToARegistryThatIsAlsoPartOfABoundComposite() {
        CompositeMeterRegistry composite = new CompositeMeterRegistry().add(registry);

        takeOneTransition(Guice.createInjector(
                subtype,
                door,
                binder -> binder.bind(CompositeMeterRegistry.class).toInstance(composite)));

        assertThat(transitions(registry)).isOne();
    }

    @Test
    void usesOnlyThePlainBindingIfThereIsOne() {
        takeOneTransition(Guice.createInjector(
                subtype, door, binder -> binder.bind(MeterRegistry.class).toInstance(other)));

        assertThat(transitions(other)).isOne();
        assertThat(registry.getMeters()).isEmpty();
    }
}
