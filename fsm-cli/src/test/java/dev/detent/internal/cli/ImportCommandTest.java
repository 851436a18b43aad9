package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.dsl.Workflows;
import dev.detent.internal.cli.terminal.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportCommandTest {
    private static final String DOOR = "stateDiagram-v2\n[*] --> Open\nOpen --> Shut : close\nShut --> [*]\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void printsTheWorkflowAndListsTheRestOnStandardError() throws IOException {
        Path file = write("door.mmd", DOOR + "classDef hot fill:red\n");

        Invocation call = fsm("import", file);

        assertThat(call.status()).isZero();
        assertThat(call.out()).startsWith("workflow: door\n").endsWith("  - {from: Open, on: close, to: Shut}\n");
        assertThat(call.err()).isEqualTo(file + ":5: styling and layout are left out\n");
        assertThat(fsm("import", file, "--json").out())
                .contains(
                        "\"yaml\":\"workflow: door\\n",
                        "\"remarks\":[{\"line\":5,\"message\":\"styling and layout are left out\"}]");
    }

    @Test
    void replacesAFileOnlyWhenAskedAndNeverTheDiagram() throws IOException {
        Path file = write("door.mmd", DOOR);
        Path output = write("door.yaml", "edited");

        Invocation refused = fsm("import", file, "-o", output);

        assertThat(refused.status()).isEqualTo(ExitStatus.USAGE_ERROR);
        assertThat(refused.err()).contains("exists already", "--force");
        assertThat(output).hasContent("edited");
        assertThat(fsm("import", file, "-o", file, "--force").status()).isEqualTo(ExitStatus.USAGE_ERROR);
        assertThat(file).hasContent(DOOR);
        assertThat(fsm("import", file, "-o", output, "--force")).isEqualTo(new Invocation(0, "", ""));
        assertThat(fsm("run", output, "close").out()).contains("Shut");
    }

    @Test
    void writesNothingForADiagramWithAMistake() throws IOException {
        Invocation call = fsm("import", write("door.mmd", DOOR + "Shut -> Open\n"), "-o", folder.resolve("door.yaml"));

        assertThat(call.status()).isEqualTo(ExitStatus.FINDING);
        assertThat(call.err()).contains("error[syntax]", "door.mmd:5:1");
        assertThat(folder.resolve("door.yaml")).doesNotExist();
    }

    @Test
    void saysHowToChooseAmongSeveralDiagrams() throws IOException {
        Path page = write(
                "design.md",
                "# Doors\n```mermaid\n" + DOOR + "```\n## Lamps\n```plantuml\n@startuml\n[*] --> Lit\n@enduml\n```\n");

        Invocation call = fsm("import", page);

        assertThat(call.status()).isEqualTo(ExitStatus.USAGE_ERROR);
        assertThat(call.err().lines())
                .containsExactly(
                        "--diagram 1: line 3, Doors",
                        "--diagram 2: line 10, Lamps",
                        "fsm: " + page + " has 2 state diagrams; choose one with --diagram N");
        assertThat(fsm("import", page, "--diagram", 2).out()).contains("initial: Lit");
        assertThat(fsm("import", page, "--diagram", 3)).isEqualTo(call);
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "run", "draw", "minimize", "explain", "paths", "grammar", "diff"})
    void isNamedByTheOtherSubcommands(String subcommand) throws IOException {
        Path file = write("door.mmd", DOOR);

        Invocation call =
                subcommand.equals("diff") ? fsm(subcommand, Invocation.example("order"), file) : fsm(subcommand, file);

        assertThat(call.status()).isNotZero();
        assertThat(call.out() + call.err())
                .contains("this is a Mermaid state diagram", "fsm import " + file + " -o door.yaml");
    }

    @Test
    void isNamedForAFolderThatHasDiagramsAndNoWorkflow() throws IOException {
        Path diagram = write("door.mmd", DOOR);
        write("flow.mmd", "flowchart LR\nA --> B\n");

        assertThat(Workflows.filesIn(folder, skipped -> {})).containsExactly(diagram);
        assertThat(fsm("check", folder).out()).contains("fsm import " + diagram);
        assertThat(fsm("import", diagram, "-o", folder.resolve("door.yaml")).status())
                .isZero();
        assertThat(fsm("check", folder).status()).isZero();
    }

    @Test
    void isCompletedByTheShell() {
        assertThat(fsm("completion").out()).contains("_picocli_fsm_import", "--diagram");
    }

    @Test
    @EnabledIfSystemProperty(named = "detent.formats", matches = ".+")
    void importsTheDiagramsOfOtherProjects() throws IOException {
        List<Path> diagrams;
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("detent.formats")))) {
            diagrams = files.filter(file -> file.toString().matches(".*\\.(mmd|md|puml|uml)"))
                    .toList();
        }

        assertThat(diagrams).isNotEmpty();
        for (Path diagram : diagrams) {
            Path workflow = folder.resolve(diagram.getFileName() + ".yaml");
            for (Invocation call : List.of(
                    fsm("import", diagram, "-o", workflow),
                    fsm("check", workflow),
                    fsm("draw", workflow, "--format", "svg"),
                    fsm("run", workflow),
                    fsm("paths", workflow))) {
                assertThat(call.status()).as(diagram + call.out() + call.err()).isZero();
            }
        }
    }
}
