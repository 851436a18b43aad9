package dev.detent.internal.draw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.model.WorkflowModel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PictureBuilderTest {
    private static final String TWINS = """
            states: {A: , B: , C: , D: , End: {final: true}}
            transitions:
              - {from: A, on: b, to: B}
              - {from: A, on: c, to: C}
              - {from: A, on: d, to: D}
              - {from: [B, C, D], on: end, to: End}
            """;

    private static Picture sketch(WorkflowModel model) {
        return PictureBuilder.build(model, StateFindings.of(model));
    }

    private static List<String> arrows(WorkflowModel model) {
        return sketch(model).arrows.stream()
                .map(arrow ->
                        (name(arrow.from()) + " > " + name(arrow.to()) + " " + String.join(" ", arrow.label())).strip())
                .toList();
    }

    private static String name(PictureNode node) {
        return node.shape.hasText() ? node.name : node.shape.name();
    }

    private static String notes(WorkflowModel model, String state) {
        return sketch(model).nodes.stream()
                .filter(node -> node.name.equals(state))
                .map(node -> String.join(" ", node.notes))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void drawsEveryKindOfTransition() {
        assertThat(arrows(Charts.of(Charts.PLAYER)))
                .containsExactlyInAnyOrder(
                        "START > Off",
                        "START > Stopped",
                        "START > Loud",
                        "START > Bright",
                        "Last > Stopped (default)",
                        "Off > Last power",
                        "On > Off power",
                        "On > Stopped stop (internal)",
                        "On > On louder (stays) [volume < 10] / volume = volume + 1 restart",
                        "Stopped > Playing play",
                        "Stopped > FORK preview",
                        "FORK > Muted",
                        "FORK > Dim",
                        "Loud > Muted mute",
                        "Muted > Loud mute, unmute",
                        "Bright > Dim after 1m30s",
                        "Dim > Bright (always) [touched()]",
                        "Off > Updating update",
                        "Updating > Off (done) / raise power",
                        "Updating > Broken (failed) / report",
                        "any state > Broken drop");
    }

    @Test
    void writesWhatAStateDoesInsideIt() {
        WorkflowModel player = Charts.of(Charts.PLAYER);

        assertThat(notes(player, "On")).isEqualTo("entry / powerUp exit / save, emit stopped");
        assertThat(notes(player, "Updating")).isEqualTo("task download, 3 attempts, timeout 5m defer power");
        assertThat(notes(player, "Last")).isEqualTo("deep history");
    }

    @Test
    void marksAnUnreachableStateEvenIfItIsAllowed() {
        assertThat(notes(Charts.of(Charts.PLAYER), "Retired")).isEqualTo("unreachable");
    }

    @Test
    void saysWithWhichOthersAStateIsRedundant() {
        WorkflowModel twins = Charts.of(TWINS);

        assertThat(notes(twins, "A")).isEmpty();
        assertThat(notes(twins, "B")).isEqualTo("redundant with 'C' and 1 more");
        assertThat(notes(twins, "D")).isEqualTo("redundant with 'B' and 1 more");
    }

    @Test
    void keepsMergedStatesInThePicture() {
        assertThat(notes(Charts.of(TWINS + "minimize: true"), "C")).isEqualTo("merged with 'B' and 1 more");
    }

    @Test
    void drawsANondeterministicWorkflowAsItWasWritten() {
        assertThat(arrows(Charts.of("""
                        nondeterministic: true
                        states: {A: , B: , C: {final: true}}
                        transitions:
                          - {from: A, on: go, to: B}
                          - {from: A, on: go, to: C}
                          - {from: B, epsilon: true, to: C}
                        """))).containsExactly("START > A", "A > B go", "A > C go", "B > C ε");
    }

    @Test
    void drawsAPatternAsItsStates() {
        assertThat(arrows(Charts.of("pattern: open edit* close")))
                .containsExactly("START > q0", "q0 > q1 open", "q1 > q2 close", "q1 > q1 edit");
    }

    @Test
    void letsManySourcesShareOneLabel() {
        String states = Charts.names("s", 9);

        assertThat(arrows(Charts.of("states: %1$s\ntransitions: [{from: %1$s, on: reset, to: s0}]".formatted(states))))
                .hasSize(11)
                .contains("s8 > any of these", "any of these > s0 reset");
    }

    @ParameterizedTest
    @EnumSource(names = {"MERMAID", "DOT"})
    void textGrowsInStepWithTheDefinition(Format format) {
        String yaml = "states: %1$s\ntransitions: [{from: %1$s, on: go, do: %2$s, to: s0}]";

        int small = format.draw(Charts.of(yaml.formatted(Charts.names("s", 100), Charts.names("act", 100))))
                .length();
        int large = format.draw(Charts.of(yaml.formatted(Charts.names("s", 1000), Charts.names("act", 1000))))
                .length();

        assertThat(large).isBetween(5 * small, 12 * small);
    }
}
