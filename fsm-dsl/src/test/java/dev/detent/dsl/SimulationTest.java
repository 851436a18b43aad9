package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.EmittedMessage;
import dev.detent.model.FieldModel;
import dev.detent.testing.SimulatedStep;
import dev.detent.testing.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private final Simulation simulation = Workflows.parse("""
            data: {card: {type: string, sensitive: true}, paid: {type: int, default: 0}}
            events: {pay: {amount: int, pin: {type: string, sensitive: true}}, ship: , cancel: }
            states:
              New: {defer: ship}
              Charging: {task: {run: charge, result: {receipt: string}}}
              Paid: {final: true}
              Expired: {final: true}
            transitions:
              - {from: New, on: pay, if: inStock(), set: {paid: event.amount}, do: book,
                 emit: {booked: {with: card}}, to: Charging}
              - {from: New, after: 2h, to: Expired}
              - {from: Charging, done: true, to: Paid}
              - {from: Charging, on: [cancel, ship], to: Expired}
            rules: {unpaid: {never: "@Paid"}, inOrder: {forbid: {from: Expired, to: Paid}}}
            """).simulation();

    @Test
    void runsAWorkflowThatBreaksARuleAndMasksWhatIsSensitive() {
        simulation.start("{card: 4111}", "{}", Map.of());

        SimulatedStep step = simulation.take("pay {amount: 5, pin: 1234, unknown: 7}");

        assertThat(step.name()).contains("pay");
        assertThat(step.payload()).isEqualTo(Map.of("amount", 5L, "pin", "***"));
        assertThat(step.data()).isEqualTo(Map.of("card", "***", "paid", 5L));
        assertThat(step.actions()).containsExactly("book");
        assertThat(step.messages()).extracting(EmittedMessage::payload).containsExactly(Map.of("with", "***"));
        assertThat(simulation.take("done:charge {receipt: r}").isDone()).isTrue();
        assertThat(simulation.inputs()).isEmpty();
    }

    @Test
    void listsWhatTheInstanceCanBeGivenNext() {
        Instant start = simulation.start("{card: 4111}", "{}", Map.of()).now();
        assertThat(simulation.inputs()).extracting(Simulation.Input::step).containsExactly("pay", "ship");
        assertThat(simulation.nextDeadline()).contains(start.plus(Duration.ofHours(2)));

        simulation.take("pay {amount: 5, pin: 1}");

        assertThat(simulation.nextDeadline()).isEmpty();
        assertThat(simulation.inputs())
                .extracting(
                        Simulation.Input::step,
                        input -> input.fields().stream().map(FieldModel::name).toList())
                .containsExactly(
                        tuple("ship", List.of()),
                        tuple("cancel", List.of()),
                        tuple("done:charge", List.of("receipt")),
                        tuple("failed:charge", List.of("error")));
    }

    @Test
    void startsAfreshWithOtherAnswers() {
        simulation.start("{card: 1}", "{}", Map.of());
        simulation.take("+3h");

        simulation.start("{card: 1}", "{}", Map.of("inStock", false));

        assertThat(simulation.take("pay {amount: 5, pin: 1}").kind()).isEqualTo(SimulatedStep.Kind.REFUSED);
        assertThat(simulation.take("+1h").states()).containsExactly("New");
    }

    @Test
    void takesNoStepAfterAStartThatWasRefused() {
        simulation.start("{card: 1}", "{}", Map.of());

        assertThatThrownBy(() -> simulation.start("{}", "{}", Map.of()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'card' is missing");
        assertThatThrownBy(() -> simulation.take("ship")).isInstanceOf(IllegalStateException.class);
    }
}
