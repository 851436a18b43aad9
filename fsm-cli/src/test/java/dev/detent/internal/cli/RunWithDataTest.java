package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunWithDataTest {
    private static final String SHOP = """
            data: {total: decimal, note: {type: string, default: 010}, tags: {type: list, default: [a, "b c"]}}
            context: {limit: {type: int, min: -05}}
            events: {add: {price: decimal, kind: {type: [1, on], default: on}}, stop: }
            states: {L: {entry: {set: {note: '"in: " + note'}}}, R: {entry: {set: {note: '"in: "+note'}}}}
            transitions:
              - {from: [L, R], on: stop, set: {tags: [note, "x"]}}
              - {from: L, on: add, if: "!(event.price > context.limit)", set: {total: total + event.price}, to: R}
              - from: R
                on: add
                if: |
                  event.price <=
                    context.limit
                set: {total: total + event.price}
                to: L
            """;

    @TempDir
    Path folder;

    @Test
    void threeDifferentPeopleMakeAQuorum() {
        Invocation run = fsm(
                "run",
                example("quorum"),
                "approve {by: ann}",
                "approve {by: ann}",
                "approve",
                "approve{by: 010}",
                "approve {by: cy}");

        assertThat(run.out()).isEqualTo("""
                (start)      Open  data: {"approvers":[]}
                approve      Open -> Open  data: {"approvers":["ann"]}
                approve      refused (guard): already approved by this person; Open takes 'reject'
                approve      refused (bad-payload): 'by' is missing; Open takes 'approve' and 'reject'
                approve      Open -> Open  data: {"approvers":["ann","010"]}
                approve      Open -> Approved (done)  data: {"approvers":["ann","010","cy"]}
                """);
    }

    @Test
    void aPatternRuns() {
        Invocation run =
                fsm("run", "--json", example("review-pattern"), "submit", "comment", "reject", "submit", "approve");

        assertThat(run.status()).isZero();
        assertThat(run.lines().get(5))
                .endsWith("\"accepting\":true,\"done\":true,\"now\":\"2026-01-01T00:00:00Z\","
                        + "\"tasks\":[],\"children\":{}}");
    }

    @Test
    @EnabledIfSystemProperty(named = "detent.workflows", matches = ".+")
    void killBillsRetryWorkflowRuns() {
        Path file = Path.of(System.getProperty("detent.workflows"), "killbill_retry.yaml");

        assertThat(fsm(
                                "run",
                                file,
                                "OP_RETRY {result: FAILURE}",
                                "OP_RETRY {result: MAYBE}",
                                "OP_RETRY {result: SUCCESS}")
                        .out())
                .containsSubsequence("INIT -> RETRIED", "bad-payload", "RETRIED -> SUCCESS (done)");
    }

    @Test
    void dataAndContextComeFromFlagsAndSurviveMinimizing() throws IOException {
        Path file = write(folder, SHOP);
        Path small = folder.resolve("small.yaml");
        assertThat(fsm("minimize", file, "-o", small).err()).contains("merged 'R' into 'L'");

        for (Path workflow : List.of(file, small)) {
            Invocation run = fsm(
                    "run",
                    "--json",
                    workflow,
                    "--data",
                    "{total: 0.10}",
                    "--context",
                    "{limit: 1}",
                    "add {price: 0.2, kind: 1}",
                    "add {price: 2}",
                    "stop");

            assertThat(run.lines().get(1))
                    .contains("\"data\":{\"total\":0.30,\"note\":\"in: in: 010\",\"tags\":[\"a\",\"b c\"]}");
            assertThat(run.lines().get(2)).contains("\"why\":\"guard\"");
            assertThat(run.lines().get(3)).contains("\"tags\":[\"in: in: 010\",\"x\"]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            stop => 2 => 'total' is missing
            --data={total: x} => 2 => must be a decimal
            --data={total:1} => 2 => a space after each colon
            --data=5 => 2 => is not a map
            --context={limt: 1} => 2 => did you mean 'limit'?
            add {price: => 2 => is not a map
            +30 => 2 => is not a duration
            """)
    void aWrongValueIsAWrongCall(String argument, int status, String message) throws IOException {
        Invocation run = fsm("run", write(folder, SHOP), argument);

        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("fsm: ").contains(message);
    }

    @Test
    void aContextFieldThatWasNotGivenFailsTheStepThatReadsIt() throws IOException {
        assertThat(fsm("run", write(folder, SHOP), "--data", "{total: 1}", "stop", "add {price: 1}")
                        .lines()
                        .get(2))
                .contains("failed", "give it with --context");
    }

    @Test
    void anEventThatMatchesByPrefixHasTheFieldsOfThatPrefix(@TempDir Path home) throws IOException {
        Path file = write(home, """
                prefixMatching: true
                events: {error: {code: int}}
                states: {A: , B: {final: true}}
                transitions: {from: A, on: error, if: event.code > 1, to: B}
                """);

        Invocation run = fsm("run", file, "error.disk {code: 5, other: 1}");

        assertThat(run.out()).contains("A -> B");
        assertThat(run.err()).contains("no field 'other'").doesNotContain("'code'");
    }
}
