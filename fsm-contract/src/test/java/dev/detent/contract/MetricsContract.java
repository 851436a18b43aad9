package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.StepFailedException;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.metrics.Timing;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a Prometheus server would scrape. */
interface MetricsContract extends Contract {
    String DOOR = """
            workflow: door
            states: {Shut: , Opening: , Open: , '"X': {final: true}}
            transitions:
              - {from: Shut, on: open, if: g(), raise: swing, to: Opening}
              - {from: Opening, on: swing, to: Open}
              - {from: Open, on: slam, raise: crack, to: Shut}
              - {from: Shut, on: crack, do: boom}
              - {from: Open, on: knock}
              - {from: Open, on: remove, to: '"X'}
            """;

    private static WorkflowDraft<String, String, Journal> door() {
        return Journal.draft(DOOR).action("boom", call -> {
            throw new IOException("boom");
        });
    }

    private static List<String> series(PrometheusMeterRegistry registry, String name) {
        return registry.scrape().lines().filter(line -> line.startsWith(name)).toList();
    }

    private static List<String> counted(PrometheusMeterRegistry registry, String name) {
        return series(registry, name).stream()
                .filter(line -> !line.matches(".* 0(\\.0)?"))
                .toList();
    }

    @Test
    default void countersShowTransitionsThatHeldRefusalsAndFailures() {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Journal journal = new Journal();
        var run = driver().start(door().metrics(registry).compile(), journal);
        int seriesAtFirst = series(registry, "fsm_").size();

        journal.set("g", false);
        Stream.of("open", "knock", "user input 1", "user input 2").forEach(run::send);
        journal.set("g", true);
        run.send("open");
        assertThatThrownBy(() -> run.send("slam")).isInstanceOf(StepFailedException.class);
        Stream.of("remove", "open").forEach(run::send);

        assertThat(counted(registry, "fsm_transitions"))
                .containsExactlyInAnyOrder(
                        "fsm_transitions_total{event=\"open\",from=\"Shut\",to=\"Opening\",workflow=\"door\"} 1.0",
                        "fsm_transitions_total{event=\"swing\",from=\"Opening\",to=\"Open\",workflow=\"door\"} 1.0",
                        "fsm_transitions_total{event=\"remove\",from=\"Open\",to=\"\\\"X\",workflow=\"door\"} 1.0");
        assertThat(counted(registry, "fsm_refusals"))
                .containsExactlyInAnyOrder(
                        "fsm_refusals_total{event=\"open\",state=\"Shut\",why=\"guard\",workflow=\"door\"} 1.0",
                        "fsm_refusals_total{event=\"knock\",state=\"Shut\",why=\"not-allowed\",workflow=\"door\"} 1.0",
                        "fsm_refusals_total{event=\"(unknown)\",state=\"Shut\","
                                + "why=\"unknown-event\",workflow=\"door\"} 2.0",
                        "fsm_refusals_total{event=\"open\",state=\"\\\"X\",why=\"finished\",workflow=\"door\"} 1.0");
        assertThat(counted(registry, "fsm_failures"))
                .containsExactly("fsm_failures_total{event=\"slam\",state=\"Open\",workflow=\"door\"} 1.0");
        assertThat(series(registry, "fsm_")).hasSize(seriesAtFirst).noneMatch(line -> line.contains("duration"));
    }

    @Test
    default void timersAreKeptWhenAskedFor() {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        AtomicLong seconds = new AtomicLong();
        InstantSource time = () -> Instant.ofEpochSecond(seconds.get());
        var workflow = door().metrics(registry, Timing.STEPS, Timing.STATES)
                .clock(time.withZone(ZoneOffset.UTC))
                .compile();
        var run = driver().start(workflow, new Journal());

        for (String event : List.of("open", "knock", "remove")) {
            seconds.addAndGet(30);
            run.send(event);
        }

        assertThat(counted(registry, "fsm_state_duration_seconds_sum"))
                .containsExactlyInAnyOrder(
                        "fsm_state_duration_seconds_sum{state=\"Shut\",workflow=\"door\"} 30.0",
                        "fsm_state_duration_seconds_sum{state=\"Open\",workflow=\"door\"} 60.0");
        assertThat(counted(registry, "fsm_step_duration_seconds_count"))
                .hasSize(4)
                .contains("fsm_step_duration_seconds_count{event=\"knock\",workflow=\"door\"} 1");
    }
}
