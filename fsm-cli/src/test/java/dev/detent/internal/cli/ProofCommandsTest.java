package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProofCommandsTest {
    @TempDir
    Path folder;

    private Path changed(String example, String old, String next) throws IOException {
        return write(folder, Files.readString(example(example)).replace(old, next));
    }

    /** Runs a printed line, as a shell would split it. */
    private static Invocation paste(String line) {
        return fsm(Pattern.compile("'([^']*)'|\\S+")
                .matcher(line.substring(line.indexOf("fsm run") + 4))
                .results()
                .map(word -> requireNonNullElse(word.group(1), word.group()))
                .toArray());
    }

    @Test
    void theExpenseRulesAreProven() {
        assertThat(fsm("check", "--strict", example("expense")).out()).contains(": ok (", "2 rules)");
    }

    @Test
    void aHigherThresholdBreaksOneWithAnAmountBetweenTheTwo() throws IOException {
        Path file = changed("expense", "author && amount > 1000", "author && amount > 5000");
        Invocation check = fsm("check", file);

        assertThat(check.status()).isEqualTo(1);
        assertThat(fsm("check", "--json", file).out()).contains("\"code\":\"rule-violated\"", "\"amount\":1001");
        Invocation replay = paste(check.lines().stream()
                .filter(line -> line.contains("replay it"))
                .findFirst()
                .orElseThrow());
        assertThat(replay.status()).isZero();
        assertThat(replay.lines()).hasSize(4).last().asString().contains("-> Paying");
    }

    @Test
    void minimizeKeepsTheRules() {
        assertThat(fsm("minimize", example("expense")).out())
                .contains("never: submit [^countersign]* @Paying", "forbid: {from: Draft, to: Paying}");
    }

    @Test
    void diffShowsTheRunAndWhatBecomesOfEachState() throws IOException {
        Path next = write(
                folder,
                Files.readString(example("order")).replace("Shipped", "Sent").replace("do: refund, ", ""));
        Invocation diff = fsm("diff", example("order"), next);

        assertThat(diff.status()).isEqualTo(1);
        assertThat(diff.lines())
                .startsWith("they differ after: pay cancel", "  the old runs 'refund', but the new runs nothing")
                .contains("Paid       kept", "Shipped    stranded: they will not restore");
        assertThat(diff.err()).isEmpty();
        assertThat(fsm("diff", "--json", example("order"), next).out())
                .startsWith("{\"equivalent\":false,\"trace\":[\"pay\",\"cancel\"],\"stranded\":[\"Shipped\"],");
    }

    @ParameterizedTest
    @ValueSource(strings = {"abb", "expense", "order", "purchase", "turnstile"})
    void anExampleIsEquivalentToItsMinimizedForm(String name) throws IOException {
        assertThat(fsm(
                                "diff",
                                example(name),
                                write(folder, fsm("minimize", example(name)).out()))
                        .status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            amount => total => "likelyRenamedFields":{"amount":"total"}
            data: {amount: {type: int, default: 0}} => dropped: amount => "droppedFields":["amount"]
            by: string => by: string, at: int => will not restore, as its new field 'at' has no default
            workflow: invoice => workflow: bill => a snapshot restores only in a workflow of the same name
            version: 2 => version: 1 => raise 'version' above 2
            """)
    void diffFailsIfAStoredInstanceWouldNotRestoreWhole(String old, String next, String why) throws IOException {
        String yaml = """
                workflow: invoice
                version: 2
                data: {amount: {type: int, default: 0}}
                events: {go: , sign: {by: string}}
                states: {A: {defer: sign}, B: {final: true}}
                transitions: [{from: A, on: go, to: B}]
                """;
        Path before = Files.writeString(folder.resolve("old.yaml"), yaml);

        Invocation diff = fsm("diff", "--json", before, write(folder, yaml.replace(old, next)));

        assertThat(diff.status()).isEqualTo(1);
        assertThat(diff.out()).contains(why);
    }

    @Test
    void aNewFieldWithNoDefaultIsFlagged() throws IOException {
        Invocation diff = fsm("diff", example("order"), changed("order", "states:", "data: {owner: string}\nstates:"));

        assertThat(diff.status()).isEqualTo(1);
        assertThat(diff.out()).startsWith("equivalent").contains("The new data field 'owner' has no default");
    }

    @ParameterizedTest
    @ValueSource(strings = {"abb", "expense", "order", "purchase", "quorum", "review-pattern", "turnstile"})
    void thePathsOfAnExampleCoverItAndCanBePasted(String name) {
        Invocation paths = fsm("paths", example(name));

        assertThat(paths.err()).isEmpty();
        assertThat(paths.lines())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(paste(line).status()).isZero());
    }

    @Test
    void pathsAreJsonLinesAndMayChangeAGuardOnTheWay() throws IOException {
        Path file = write(folder, """
                states: {A: , B: , C: {final: true}, Old: }
                transitions:
                  - {from: A, on: go, if: g(), to: B}
                  - {from: B, on: go, if: "!g()", to: C}
                  - {from: Old, on: go, to: C}
                """);
        Invocation paths = fsm("paths", "--json", file);

        assertThat(paths.lines())
                .containsExactly("{\"steps\":[\"go\",\"guard:g=false\",\"go\"],\"data\":{},\"guards\":{\"g\":true}}");
        assertThat(paths.err()).contains("not covered: the transition from 'Old' on line 5: no run reaches it");
        assertThat(paste(fsm("paths", file).lines().get(0)).lines())
                .last()
                .asString()
                .endsWith("B -> C (done)");
    }

    @Test
    void aUsersStringStaysTextInAPrintedRun() throws IOException {
        Path file = write(folder, """
                events: {say: {text: string}}
                states: {A: , B: {final: true}}
                transitions: [{from: A, on: say, if: 'event.text == "a \\"}, #\\\\ \\n $(x) é"', to: B}]
                """);

        assertThat(paste(fsm("paths", file).lines().get(0)).lines())
                .last()
                .asString()
                .endsWith("A -> B (done)");
    }
}
