package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MinimizeCommandTest {
    @TempDir
    Path folder;

    /** Seeded random runs on both files give the same lines, but for the names of states. */
    private static void assertSameBehaviour(Path one, Path other, String... events) {
        Random random = new Random(1);
        for (int run = 0; run < 20; run++) {
            String steps =
                    random.ints(12, 0, events.length).mapToObj(i -> events[i]).collect(joining("\n"));
            assertThat(behaviour(other, steps)).isNotEmpty().isEqualTo(behaviour(one, steps));
        }
    }

    private static String behaviour(Path file, String steps) {
        return Invocation.withInput(steps, "run", "--json", file, "-")
                .out()
                .replaceAll("\"states\":\\[.*?]|\"reason\":\".*?\"", "");
    }

    @Test
    void takesPurchaseFromEightStatesToSix() {
        Path out = folder.resolve("small.yaml");

        Invocation minimize = fsm("minimize", example("purchase"), "-o", out);

        assertThat(minimize).isEqualTo(new Invocation(0, "", """
                merged 'MailReview' into 'WebReview'
                  if the guard 'withinBudget' asks for their names, it will no longer tell them apart
                merged 'MailSigning' into 'WebSigning'
                  if the guard 'withinBudget' or the action 'placeOrder' asks for their names, \
                it will no longer tell them apart
                purchase: 8 states -> 6
                """));
        assertThat(out).hasContent(fsm("minimize", example("purchase")).out());
        assertThat(out)
                .content()
                .contains("  WebReview: {was: MailReview}\n", "  - {from: New, on: submitByMail, to: WebReview}\n");
        assertThat(fsm("check", out).out()).endsWith("ok (6 states)\n");
        assertSameBehaviour(example("purchase"), out, "submitByWeb", "submitByMail", "approve", "reject", "sign");
    }

    @Test
    void writesANondeterministicWorkflowAsADeterministicOne() throws IOException {
        Path file = write(folder, """
                nondeterministic: true
                states: {S: {entry: hello}, A: , AB: , ABB: {accepting: true}, Loop: }
                transitions:
                  - {from: S, on: go, if: ready(), emit: went, to: Loop}
                  - {from: Loop, on: [a, b]}
                  - {from: Loop, on: a, to: A}
                  - {from: A, on: b, to: AB}
                  - {from: AB, on: b, to: ABB}
                  - {from: "*", on: reset, to: S}
                """);
        Path out = folder.resolve("small.yaml");

        assertThat(fsm("minimize", file, "-o", out).err()).contains("will not restore");

        assertThat(out).content().doesNotContain("nondeterministic").contains("ABB+Loop: {accepting: true}");
        assertSameBehaviour(file, out, "go", "a", "a", "b", "b", "b", "reset");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "on",
                "No",
                "010",
                "null",
                "~",
                "<<",
                "a: b",
                "x, y",
                "[z]",
                "#c",
                "it's \"so\"",
                " padded ",
                "two\nlines",
                "tab\t",
                "!tag",
                "&a",
                "*b",
                "- d",
                "? e",
                "é😀",
                "\0\033",
                "\u0085",
                "---",
                "="
            })
    void everyNameSurvivesBeingWritten(String name) throws IOException {
        String quoted = name.codePoints().mapToObj("\\U%08X"::formatted).collect(joining("", "\"", "\""));
        Path file = write(folder, """
                workflow: N
                description: N
                states: {N: {tags: N, entry: [N, {emit: N}], description: N}, End: {final: true}}
                transitions: {from: N, on: N, if: g(), reason: N, do: N, raise: N, emit: N, to: End}
                """.replace("N", quoted));
        Path out = folder.resolve("small.yaml");

        assertThat(fsm("minimize", file, "-o", out).status()).isZero();

        assertThat(table(out)).isEqualTo(table(file));
        assertThat(table(out).states()).containsExactly(name, "End");
    }

    private static Table table(Path file) {
        return WorkflowFile.load(file, Limits.DEFAULT)
                .compilation()
                .orElseThrow()
                .table();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacesTheFileItselfThroughALinkKeepingItsPermissions() throws IOException {
        Path file = write(folder, Files.readString(example("abb")));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), file);

        assertThat(fsm("minimize", link, "-o", link).status()).isZero();

        assertThat(file).content().contains("A: {was: C}");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(link).isSymbolicLink();
        assertThat(folder.toFile().list()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"'states: [A, A]', 1", "'states: [A] # minimal already', 0"})
    void leavesTheFileAloneIfItIsWrongOrMinimal(String yaml, int status) throws IOException {
        Path file = write(folder, yaml);

        assertThat(fsm("minimize", file, "-o", file).status()).isEqualTo(status);
        assertThat(file).hasContent(yaml);
    }

    @Test
    void doesNotReplaceAFileWithOneThatIsPastALimit() throws IOException {
        String yaml = """
                nondeterministic: true
                states: {A: , B: , C: , D: {accepting: true}}
                transitions: [{from: A, on: [a, b]}, {from: A, on: a, to: B},
                              {from: B, on: [a, b], to: C}, {from: C, on: a, to: D}]
                """;
        Path file = write(folder, yaml);

        Invocation minimize = fsm("minimize", "--limit", "transitions=6", file, "-o", file);

        assertThat(minimize.status()).isOne();
        assertThat(minimize.err()).contains("the result would not load");
        assertThat(file).hasContent(yaml);
    }

    @Test
    void anOutputThatCannotBeWrittenIsAWrongCall() {
        Invocation minimize = fsm("minimize", example("abb"), "-o", folder.resolve("missing/out.yaml"));

        assertThat(minimize.status()).isEqualTo(2);
        assertThat(minimize.err()).startsWith("fsm: cannot write").endsWith("no such file or folder\n");
    }
}
