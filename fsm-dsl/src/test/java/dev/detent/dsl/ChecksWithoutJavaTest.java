package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.RuleVerdict;
import dev.detent.UpgradeReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests what a build tool can find out about workflows whose Java it does not have. */
class ChecksWithoutJavaTest {
    private static final String ORDER = """
            workflow: order
            data: {total: int, fax: string}
            states: {Open: , Paid: , Done: {final: true}}
            transitions:
              - {from: Open, on: pay, if: inStock(), do: capture, to: Paid}
              - {from: Paid, on: ship, to: Done}
            """;

    private static UpgradeReport upgradeTo(String yaml) {
        return Workflows.parse(yaml).checkUpgradeFrom(Workflows.parse(ORDER));
    }

    @Test
    void provesRulesWithoutAskingForBindings() {
        assertThat(Workflows.parse(ORDER).checkDefinition().diagnostics()).isEmpty();
        assertThat(Workflows.parse(ORDER + "rules: {unpaid: {never: pay ship}}")
                        .checkDefinition()
                        .diagnostics())
                .extracting(Diagnostic::code)
                .containsExactly("rule-violated");
    }

    @Test
    void aChangeOfBehaviourNeedsNoNewVersion() {
        UpgradeReport report = upgradeTo(ORDER.replace("on: ship", "on: send"));

        assertThat(report.obstacles()).isEmpty();
        assertThat(report.losses()).isEmpty();
    }

    @Test
    void aChangeOfTheStoredShapeNeedsANewVersion() {
        String changed = ORDER.replace("total: int", "total: int, tries: {type: int, default: 0}");

        assertThat(upgradeTo(changed).obstacles())
                .singleElement()
                .asString()
                .contains("has gained the data field 'tries'", "raise 'version'");
        assertThat(upgradeTo(changed + "version: 2").obstacles()).isEmpty();
    }

    @Test
    void theAdviceToRaiseTheVersionIsGivenOnce() {
        assertThat(upgradeTo(ORDER.replace(", fax: string", "")).obstacles())
                .singleElement()
                .asString()
                .contains("has lost the data field 'fax'");
    }

    @Test
    void strandedInstancesAreObstacles() {
        String changed =
                ORDER.replace("Paid", "Charged").replace("total: int", "total: {type: int, min: 1}, due: bool");

        assertThat(upgradeTo(changed + "version: 2").obstacles())
                .satisfiesExactly(
                        state -> assertThat(state).contains("'Paid' would be stranded"),
                        missing -> assertThat(missing).contains("'due' has no default"),
                        narrowed -> assertThat(narrowed).contains("'total' allows fewer values"));
    }

    @Test
    void aDroppedFieldIsOnlyALoss() {
        UpgradeReport report = upgradeTo(ORDER.replace(", fax: string", "") + "version: 2\ndropped: [fax]");

        assertThat(report.obstacles()).isEmpty();
        assertThat(report.losses()).singleElement().asString().contains("'fax' is dropped");
    }

    @Test
    void findsTheWorkflowsInAFolder(@TempDir Path folder) throws IOException {
        Path nested =
                Files.writeString(Files.createDirectory(folder.resolve("sales")).resolve("order.YML"), ORDER);
        Path malformed = Files.writeString(folder.resolve("broken.yaml"), "states: [");
        Path settings = Files.writeString(folder.resolve("application.yaml"), "server: {port: 80}");
        Files.writeString(folder.resolve(".order.yaml"), ORDER);
        Files.writeString(folder.resolve("order.yaml~"), ORDER);
        List<Path> skipped = new ArrayList<>();

        assertThat(Workflows.filesIn(folder, skipped::add)).containsExactly(malformed, nested);
        assertThat(skipped).containsExactly(settings);
        assertThatThrownBy(() -> Workflows.filesIn(folder.resolve("absent"), skipped::add))
                .isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aChildCanBeGivenUnderTheNameThatItsParentUses() {
        var line = Workflows.parse("""
                        workflow: order line
                        states: {Open: , Done: {final: true}}
                        transitions: [{from: Open, on: ship, to: Done}]
                        """).compile();

        var parent = Workflows.parse("""
                        states: {Waiting: {children: line.yaml}, Done: {final: true}}
                        transitions: [{from: Waiting, done: true, to: Done}]
                        """).child("line.yaml", line).compile();
        var order = parent.start();

        assertThat(parent.model().states().get(0).children())
                .hasValueSatisfying(children -> assertThat(List.of(children.reference(), children.workflow()))
                        .containsExactly("line.yaml", "order line"));
        order.child(line, "0").fire("ship").orThrow();

        assertThat(order.isDone()).isTrue();
    }

    @Test
    void givesEachRulesVerdict() {
        assertThat(Workflows.parse(ORDER + "rules: {unpaid: {never: pay ship}, once: {never: ship ship}}")
                        .checkDefinition()
                        .verdicts())
                .isEqualTo(Map.of("unpaid", RuleVerdict.VIOLATED, "once", RuleVerdict.PROVEN));
    }
}
