package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.yaml.DefinitionWriter;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatechartBuilderTest {
    private static WorkflowBuilder<String, String, Void> define() {
        return Workflows.define("workflow", String.class, String.class);
    }

    @Test
    void theBuilderSaysWhatYamlSays() {
        // spotless:off
        var fluent = define()
                .states("P", "Paying", "End")
                .state("P", p -> p.regions("L", "R").defer("back"))
                .state("L", l -> l.states("A", "B").initial("B").deepHistory("H"))
                .state("H", h -> h.initial("A"))
                .state("R", r -> r.states("C", "D"))
                .state("Paying", paying -> paying.task("pay", task -> task.attempts(3).backoff(Duration.ofSeconds(1))
                        .timeout(Duration.ofMinutes(1)).result("id", FieldType.string())))
                .finals("D", "End")
                .from("L").on("reset").internal().to("A")
                .from("C").after(Duration.ofMinutes(90)).to("D")
                .from("R").done().to("Paying")
                .from("Paying").on("back").to("H", "C")
                .from("Paying").failed().stay()
                .from("Paying").done().onlyIf("event.id != \"\"").to("End")
                .task("pay", attempt -> null)
                .compile();
        // spotless:on
        String yaml = """
                states:
                  P:
                    parallel: true
                    defer: back
                    states:
                      L: {initial: B, states: {A: , B: , H: {history: deep, default: A}}}
                      R: {states: {C: , D: {final: true}}}
                  Paying: {task: {run: pay, attempts: 3, backoff: 1s, timeout: PT1M, result: {id: string}}}
                  End: {final: true}
                transitions:
                  - {from: L, on: reset, internal: true, to: A}
                  - {from: C, after: 1.5h, to: D}
                  - {from: R, done: true, to: Paying}
                  - {from: Paying, on: back, to: [H, C]}
                  - {from: Paying, failed: true}
                  - {from: Paying, done: true, if: event.id != "", to: End}
                """;
        String written = DefinitionWriter.write(
                ((CompiledWorkflow<?, ?, ?>) fluent).compilation().definition());

        for (String text : List.of(yaml, written)) {
            assertThat(Yamls.table(
                            Yamls.draft(text).task("pay", attempt -> null).compile()))
                    .isEqualTo(Yamls.table(fluent));
        }
    }

    @Test
    void aStateHasOneParentAndDoesNotHoldItself() {
        var twice = define().allow("dead-end").state("P", p -> p.states("A")).state("Q", q -> q.states("A"));
        var round = define().finals("End").state("P", p -> p.states("Q")).state("Q", q -> q.states("P"));

        assertThat(twice.check()).map(Diagnostic::message).containsExactly("the state 'A' is declared twice");
        assertThat(round.check()).map(Diagnostic::message).containsExactly("'P' is nested in itself");
    }

    @Test
    void nestingPastTheLimitIsTooLarge() {
        var deep = define();
        IntStream.range(0, 10_000).forEach(i -> deep.state("S" + i, state -> state.states("S" + (i + 1))));

        assertThat(deep.check()).map(Diagnostic::code).containsExactly("too-large");
    }

    @Test
    void aDelayMustBeWholeMilliseconds() {
        assertThatThrownBy(() -> define().from("A").after(Duration.ofNanos(5)))
                .hasMessageContaining("whole milliseconds");
    }
}
