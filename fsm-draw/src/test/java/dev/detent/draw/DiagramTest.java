package dev.detent.draw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.dsl.Workflows;
import dev.detent.model.WorkflowModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagramTest {
    private enum Door {
        OPEN,
        SHUT
    }

    private enum Hand {
        PUSH
    }

    private final Diagram order = Diagram.of(Workflows.load(Path.of("../fsm-examples/workflows/order.yaml"))
            .guard("inStock", call -> true)
            .action("capturePayment", call -> {})
            .action("refund", call -> {})
            .compile());

    @Test
    void thePictureInTheDocsIsCurrent() throws IOException {
        assertThat(Files.readString(Path.of("../docs/order.svg")))
                .as("redraw it: ./fsm draw fsm-examples/workflows/order.yaml -o docs/order.svg")
                .isEqualTo(order.svg());
    }

    @Test
    void theMermaidInTheDocsIsCurrent() throws IOException {
        assertThat(Files.readString(Path.of("../docs/diagrams.md"))).contains("```mermaid\n" + order.mermaid() + "```");
    }

    @Test
    void drawsADraftThatHasNoJavaBound() {
        Diagram draft = Diagram.of(
                Workflows.load(Path.of("../fsm-examples/workflows/order.yaml")).model());

        assertThat(draft.dot()).isEqualTo(order.dot());
    }

    @ParameterizedTest
    @ValueSource(strings = {"500ms", "1h30m", "1d2h3m4s5ms", "36500d"})
    void writesADelayAsAWorkflowDoes(String delay) {
        String yaml = "states: {A: , B: {final: true}}\ntransitions: [{from: A, after: " + delay + ", to: B}]";

        assertThat(Diagram.of(Workflows.parse(yaml).model()).dot()).contains("\"after " + delay + "\"");
    }

    @Test
    void drawsAWorkflowThatWasBuiltInJava() {
        // spotless:off
        Diagram door = Diagram.of(Workflows.define("door", Door.class, Hand.class)
                .initial(Door.OPEN).finals(Door.SHUT)
                .from(Door.OPEN).on(Hand.PUSH).when("is free", call -> true).run("click", call -> {}).to(Door.SHUT)
                .compile());
        // spotless:on

        assertThat(door.dot())
                .startsWith("digraph \"door\" {")
                .contains("s0 [label=\"OPEN\"", "s0 -> s1 [label=\"PUSH [is free()] / click\"]");
    }

    @Test
    void marksEachStateOfTheSvgWithItsIndexInTheModel() {
        WorkflowModel model = Workflows.parse("""
                states: {A: {states: {B: , C: {states: {D: }}}}, E: {final: true}}
                transitions: [{from: B, on: go, to: C}, {from: "*", on: end, to: E}]
                """).model();

        assertThat(Pattern.compile("(?s)data-state=\"(\\d+)\".*?>(\\w)</text>")
                        .matcher(Diagram.of(model).svg())
                        .results())
                .extracting(found ->
                        model.allStates().get(Integer.parseInt(found.group(1))).name() + found.group(2))
                .containsExactly("AA", "BB", "CC", "DD", "EE");
    }
}
