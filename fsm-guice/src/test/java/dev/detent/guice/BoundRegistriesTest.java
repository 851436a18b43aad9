package dev.detent.guice;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.OutOfScopeException;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import com.google.inject.Stage;
import com.google.inject.name.Names;
import dev.detent.Workflow;
import dev.detent.async.AsyncRuntime;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
    void passesOverARegistryThatIsOutOfScope() {
        Provider<MeterRegistry> ofRequest = () -> {
            throw new OutOfScopeException("there is no request");
        };

        takeOneTransition(
                Guice.createInjector(subtype, door, binder -> binder.bind(NAMED).toProvider(ofRequest)));

        assertThat(transitions(registry)).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"DEVELOPMENT", "PRODUCTION"})
    void startsWithARegistryThatDependsOnTheRuntime(Stage stage) {
        Key<AsyncRuntime<String, String, Void>> runtimeKey = new Key<>() {};
        Module dependent = binder -> {
            Provider<AsyncRuntime<String, String, Void>> runtime = binder.getProvider(runtimeKey);
            Provider<SimpleMeterRegistry> measuring = () -> {
                other.gauge("doors", runtime.get(), doors -> 1);
                return other;
            };
            binder.bind(SimpleMeterRegistry.class).toProvider(measuring).in(Scopes.SINGLETON);
            binder.bind(NAMED).toInstance(registry);
        };

        Injector injector = Guice.createInjector(stage, dependent, door);

        try (var runtime = injector.getInstance(runtimeKey)) {
            runtime.start("front").join();
            runtime.send("front", "shut").join().orThrow();
        }
        assertThat(transitions(registry)).isOne();
        assertThat(injector.getInstance(SimpleMeterRegistry.class)).isSameAs(other);
    }

    @Test
    void usesOnlyThePlainBindingIfThereIsOne() {
        takeOneTransition(Guice.createInjector(
                subtype, door, binder -> binder.bind(MeterRegistry.class).toInstance(other)));

        assertThat(transitions(other)).isOne();
        assertThat(registry.getMeters()).isEmpty();
    }
}
