package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckFolderTest {
    private static final String SOUND = "states: {A: {final: true}}";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text.replace("\\n", "\n"));
    }

    @Test
    void checksEveryWorkflowAtAnyDepthInTheOrderOfThePaths() throws IOException {
        Path last = write("z.YML", "pattern: a");
        Path deep = write("m/n/chart.xml", "<scxml><final/></scxml>");
        Path json = write("b.json", "{\n\t\"states\": {\"A\": {\"final\": true}}\n}");
        Path first = write("a.yaml", SOUND);
        Path chart = write("c.scxml", "<scxml><final/></scxml>");
        write("README.md", "states: [");
        write(".git/old.yaml", "states: [");

        Invocation check = fsm("check", "--strict", folder);

        assertThat(check.status()).isZero();
        assertThat(check.err()).isEmpty();
        assertThat(check.lines())
                .map(line -> Path.of(line.substring(0, line.indexOf(": ok"))))
                .containsExactly(first, json, chart, deep, last);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            application.yml | logging: {pattern: x}\\n---\\nworkflow: {threads: 2}
            filtered.yml    | name: shop\\nversion: @project.version@
            package.json    | {"name": "shop", "version": "1.0"}
            list.json       | [{"states": 1}]
            calc.yaml       | rules: {E: [num]}
            empty.yaml      | ``
            pom.xml         | <!DOCTYPE project><project/>
            """)
    void namesAndSkipsAFileThatIsSomethingElse(String name, String text) throws IOException {
        write("w.yaml", SOUND);
        Path other = write(name, text);

        Invocation check = fsm("check", "--json", folder);

        assertThat(check.status()).isZero();
        assertThat(check.lines()).hasSize(1);
        assertThat(check.err()).isEqualTo("fsm: skipped " + other + ", which is not a workflow\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.yaml  | states: [A
            a.yaml  | description: "never closed\\nstates: [A]
            a.yaml  | {{{
            a.yaml  | workflow: order\\nstats: [A]
            a.yaml  | States: [A]
            a.yaml  | transitions: []
            a.json  | {"version": 1 "states": ["A"]}
            a.scxml | <project/>
            a.xml   | <scxml><state></scxml>
            a.xml   | <scxml
            """)
    void aBrokenWorkflowFailsAndTheRestAreStillChecked(String name, String text) throws IOException {
        Path broken = write(name, text);
        Path sound = write("w.yaml", SOUND);

        Invocation check = fsm("check", folder);

        assertThat(check.status()).isOne();
        assertThat(check.out()).contains(broken + ": failed", sound + ": ok");
    }

    @Test
    void aFolderWithNoWorkflowIsAWrongCall() throws IOException {
        write("notes.txt", SOUND);

        Invocation check = fsm("check", folder);

        assertThat(check.status()).isEqualTo(2);
        assertThat(check.err())
                .startsWith("fsm: there is no workflow in " + folder)
                .contains(".yaml", ".scxml");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void followsLinksButNotInACircleAndReportsABrokenOne() throws IOException {
        Files.createSymbolicLink(
                folder.resolve("linked"), write(".data/w.yaml", SOUND).getParent());
        Files.createSymbolicLink(folder.resolve("circle"), folder);
        Files.createSymbolicLink(folder.resolve("gone.yaml"), folder.resolve("nowhere"));

        Invocation check = fsm("check", folder);

        assertThat(check.status()).isEqualTo(2);
        assertThat(check.lines()).containsExactly(folder.resolve("linked/w.yaml") + ": ok (1 state)");
        assertThat(check.err()).contains("gone.yaml: no such file");
    }
}
