package dev.detent.internal.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The finished jar and the script, copied to a folder that has no sources, so that Maven builds nothing. */
@DisabledOnOs(OS.WINDOWS)
class ScriptIT {
    private static final String CHECK = "./fsm check order.yaml";
    private static final String OK = "order.yaml: ok (5 states)\n";
    private static final String CHECK_NOTING_CLASSES = "FSM_JAVA_OPTS=-Xlog:class+load:file=classes.log " + CHECK;
    private static final String FROM_THE_ARCHIVE = CheckCommand.class.getName() + " source: shared objects file";

    @TempDir
    Path folder;

    private Path root;
    private Path jar;

    @BeforeEach
    void copy() throws IOException {
        root = folder.resolve("checkout");
        jar = Files.copy(
                Path.of("target/fsm.jar"),
                Files.createDirectories(root.resolve("fsm-cli/target")).resolve("fsm.jar"));
        Files.copy(Path.of("../fsm"), root.resolve("fsm"), COPY_ATTRIBUTES);
        Files.copy(Invocation.example("order"), root.resolve("order.yaml"));
        // The jar holds the examples, so the script would build it again if they were newer.
        Path examples = Files.createDirectories(root.resolve("fsm-examples/workflows"));
        Path example = Files.copy(Invocation.example("order"), examples.resolve("order.yaml"));
        Files.setLastModifiedTime(example, FileTime.from(Instant.EPOCH));
        Files.setLastModifiedTime(examples, FileTime.from(Instant.EPOCH));
    }

    @Test
    void theJarRunsAlone() throws Exception {
        String fsm = "\"$JAVA_HOME/bin/java\" -jar fsm-cli/target/fsm.jar ";

        assertThat(shell(fsm + "--version")).matches("fsm \\d+\\.\\d+\\.\\d+(-SNAPSHOT)?\n");
        assertThat(shell(fsm + "run order.yaml pay")).endsWith("Created -> Paid  do: capturePayment\n");
        assertThat(shell(fsm + "draw order.yaml --format svg")).contains("<svg");
        assertThat(shell("touch empty.db; " + fsm + "instances --db jdbc:sqlite:empty.db; echo $?"))
                .isEqualTo("fsm: the database has no Detent tables\n2\n");
    }

    @Test
    void commandsStartedTogetherShareOneArchiveWhichFollowsTheJar() throws Exception {
        assertThat(shell(CHECK + " & " + CHECK + " & wait")).isEqualTo(OK + OK);
        assertThat(archives()).hasSize(1);

        Files.setLastModifiedTime(jar, FileTime.from(Instant.EPOCH));

        assertThat(shell(CHECK_NOTING_CLASSES)).isEqualTo(OK);
        assertThat(root.resolve("classes.log")).content().contains(FROM_THE_ARCHIVE);
        assertThat(archives()).hasSize(1);
    }

    @Test
    void worksWhenMovedToAFolderWithASpace() throws Exception {
        shell(CHECK);
        root = Files.move(root, folder.resolve("another checkout"));

        assertThat(shell(CHECK)).isEqualTo(OK);
    }

    @Test
    void anArchiveThatJavaRejectsIsPassedOverInSilence() throws Exception {
        shell(CHECK);
        Path archive = archives().get(0);
        Files.delete(archive);
        Files.writeString(archive, "made by another Java".repeat(1_000));
        Files.setLastModifiedTime(archive, Files.getLastModifiedTime(jar));

        assertThat(shell(CHECK_NOTING_CLASSES)).isEqualTo(OK);
        assertThat(root.resolve("classes.log")).content().doesNotContain(FROM_THE_ARCHIVE);
    }

    @Test
    void aChangeThatLeavesTheJarTheSameIsBuiltOnce() throws Exception {
        // This Maven only notes its call. A jar that Java cannot open saves the time of an archive and of a command.
        Path maven = Files.writeString(
                Files.createDirectories(root.resolve("bin")).resolve("mvn"), "#!/bin/sh\necho built >>builds.log\n");
        assertThat(maven.toFile().setExecutable(true)).isTrue();
        Files.writeString(jar, "");
        Files.setLastModifiedTime(jar, FileTime.from(Instant.EPOCH));
        Files.createDirectories(root.resolve("fsm-solver/src/main"));

        shell("PATH=$PWD/bin:$PATH; ./fsm; ./fsm; true");

        assertThat(root.resolve("builds.log")).hasContent("built");
    }

    @Test
    void bashCompletesSubcommandsAndOptions() throws Exception {
        assertThat(shell("""
                eval "$(./fsm completion)"
                compopt() { :; } # The built-in works only at a prompt.
                tab() {
                  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
                  _complete_fsm
                  echo "${COMPREPLY[*]}"
                }
                tab fsm min
                tab fsm check --str
                """)).isEqualTo("minimize\n--strict\n");
    }

    /** Returns standard output and standard error together. */
    private String shell(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script)
                .directory(root.toFile())
                .redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // Java would announce these.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private List<Path> archives() throws IOException {
        try (Stream<Path> files = Files.list(jar.getParent())) {
            return files.filter(file -> !file.equals(jar)).toList();
        }
    }
}
