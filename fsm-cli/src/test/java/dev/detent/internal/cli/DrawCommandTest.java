package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrawCommandTest {
    @TempDir
    Path folder;

    @Test
    void printsMermaidUnlessToldOtherwise() {
        assertThat(fsm("draw", example("order")).out()).startsWith("stateDiagram-v2\n");
        assertThat(fsm("draw", example("order"), "--format", "dot").out()).startsWith("digraph");
    }

    @ParameterizedTest
    @CsvSource({"a.svg, <svg", "a.SVG, <svg", "a.mmd, state", "a.mermaid, state", "a.dot, digraph", "a.gv, digraph"})
    void takesTheFormatFromTheEnding(String name, String beginning) {
        Path out = folder.resolve(name);

        assertThat(fsm("draw", example("order"), "-o", out)).isEqualTo(new Invocation(0, "", ""));
        assertThat(out).content().startsWith(beginning);
    }

    @Test
    void letsTheOptionBeatTheEnding() {
        Path out = folder.resolve("a.svg");

        fsm("draw", example("order"), "-o", out, "--format", "dot");

        assertThat(out).content().startsWith("digraph");
    }

    @Test
    void rejectsAnEndingThatNamesNoFormat() {
        Invocation draw = fsm("draw", example("order"), "-o", folder.resolve("a.png"));

        assertThat(draw.status()).isEqualTo(2);
        assertThat(draw.err()).contains("cannot tell a format", "--format");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void suggestsAFormatForAMisspeltOne() {
        Invocation draw = fsm("draw", example("order"), "--format", "mermiad");

        assertThat(draw.status()).isEqualTo(2);
        assertThat(draw.err()).contains("unknown format 'mermiad'", "'mermaid'");
    }

    @Test
    void leavesTheOldPictureIfTheWorkflowHasErrors() throws IOException {
        Path out = Files.writeString(folder.resolve("a.svg"), "old");

        Invocation draw = fsm("draw", write(folder, "states: [A]\ninitial: B"), "-o", out);

        assertThat(draw.status()).isEqualTo(1);
        assertThat(draw.err()).contains("error[unknown-state]");
        assertThat(out).hasContent("old");
    }

    @Test
    void neverReplacesTheWorkflowItself() throws IOException {
        Path file = write(folder, "states: [A]");

        assertThat(fsm("draw", file, "-o", file, "--format", "svg").status()).isEqualTo(2);
        assertThat(file).hasContent("states: [A]");
    }

    @Test
    void saysWhyItCannotWrite() {
        Path out = folder.resolve("missing/a.dot");

        assertThat(fsm("draw", example("order"), "-o", out))
                .isEqualTo(new Invocation(2, "", "fsm: cannot write " + out + ": no such file or folder\n"));
    }

    @Test
    void refusesAHugeSvgButNotItsDot() throws IOException {
        Path file = write(folder, "pattern: a{600}");

        Invocation svg = fsm("draw", file, "--format", "svg");

        assertThat(svg.status()).isEqualTo(1);
        assertThat(svg.err()).startsWith("fsm: the diagram has 1,203 states and arrows");
        assertThat(fsm("draw", file, "--format", "dot").out()).contains("q600");
    }

    @Test
    void wrapsTheDiagramInJson() {
        assertThat(fsm("draw", example("order"), "--json").lines())
                .singleElement()
                .asString()
                .contains("\"format\":\"mermaid\",\"diagram\":\"stateDiagram-v2\\n");
    }
}
