package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines that the command prints can be pasted into a shell. */
@DisabledOnOs(OS.WINDOWS)
class ShellLinesTest {
    @TempDir
    Path folder;

    /** Has bash split the first printed line into words, and calls the command with those words. */
    private static Invocation replay(Invocation printed) throws IOException {
        String line = printed.out()
                .substring(printed.out().indexOf("fsm run"))
                .lines()
                .findFirst()
                .orElseThrow();
        Process shell = new ProcessBuilder("bash").start();
        try (OutputStream script = shell.getOutputStream()) {
            script.write(("fsm() { printf '%s\\0' \"$@\"; }\n" + line).getBytes(UTF_8));
        }
        return fsm((Object[]) new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "paths"})
    void aLineKeepsControlCharactersInNames(String command) throws IOException {
        Path file = write(folder, """
                states: [A, B]
                transitions: {from: A, on: "it's\\t\\\\é\\N1\\n", to: B}
                """);

        Invocation run = replay(fsm(command, file));

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("A -> B");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "paths"})
    void aLineRepeatsTheLimitsThatTheFileNeeds(String command) throws IOException {
        String guard = "(".repeat(120) + "true" + ")".repeat(120);
        Path file = write(
                folder,
                "{states: [A, B], transitions: [{from: A, on: go, to: B}, {from: A, on: stay, if: " + guard + "}]}");

        assertThat(replay(fsm(command, "--limit", "nesting=200", file)).status())
                .isZero();
    }

    @Test
    void runDoesNotOfferTheEventThatAGuardHasJustRefused() throws IOException {
        Path file = write(folder, "{states: A, transitions: [{from: A, on: pay, if: g()}, {from: A, on: cancel}]}");

        assertThat(fsm("run", file, "--guard", "g=false", "pay").out()).endsWith("; A takes 'cancel'\n");
        assertThat(fsm("run", file, "--guard", "g=false", "--json", "pay").out())
                .contains("\"allowed\":[\"cancel\"]");
    }
}
