package dev.detent.async;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

class GaugesTest {
    @Test
    void gaugesThatAFilterMergesShowTheirSum() {
        var registry = new SimpleMeterRegistry();
        registry.config().meterFilter(MeterFilter.ignoreTags("state"));
        var workflow = Fixture.draft().metrics(registry).compile();
        var runtime = Fixture.started(AsyncRuntime.builder(workflow).executor(Runnable::run), "a", "b", "c");

        runtime.send("a", "pay");
        runtime.send("b", "cancel");

        assertThat(registry.get("fsm.instances").gauge().value()).isEqualTo(3);
    }
}
