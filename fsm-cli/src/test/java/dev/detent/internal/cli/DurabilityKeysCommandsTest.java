package dev.detent.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the subcommands treat {@code was}, {@code dropped}, {@code catchUp}, {@code key} and {@code sensitive}. */
class DurabilityKeysCommandsTest {
    private static final String MARKER = "4111222233";
    private static final String YAML = """
            workflow: bill
            data:
              total: {type: int, default: 0, was: amount}
              card: {type: string, default: none, sensitive: true}
            dropped: note
            context: {order: string, pin: {type: int, default: 0, sensitive: true}}
            events: {pay: {number: string}, retry: }
            states:
              Open:
              First: {task: {run: charge, key: context.order, result: {token: string}}}
              Second: {task: {run: charge, key: total, result: {token: string}}}
              Paid: {final: true}
            transitions:
              - {from: Open, after: 1h, catchUp: true, to: Open}
              - {from: Open, on: pay, set: {card: event.number}, to: First}
              - {from: Open, on: retry, to: Second}
              - {from: [First, Second], done: true, set: {card: event.token}, to: Paid}
            """;

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void writeTheWorkflow() throws IOException {
        file = Invocation.write(folder, YAML);
    }

    private Invocation run(String... arguments) {
        return Invocation.fsm(
                Stream.concat(Stream.of("run", file), Stream.of(arguments)).toArray());
    }

    @Test
    void runMasksSensitiveDataInTextAndJson() {
        String data = "{card: a" + MARKER + "}";
        String pay = "pay {number: b" + MARKER + "}";
        String done = "done:charge {token: c" + MARKER + "}";

        assertThat(run("--data", data, pay, done).lines())
                .hasSize(3)
                .allMatch(line -> line.endsWith("data: {\"total\":0,\"card\":\"***\"}"));
        assertThat(run("--json", "--data", data, pay, done).out())
                .contains("\"card\":\"***\"", "\"done\":true")
                .doesNotContain(MARKER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pay {number: %s",
                "pay {number:%s}",
                "pay {number: [%s]}",
                "--data={card: %s",
                "--context={pin: x%s}",
                "context:{pin: x%s}"
            })
    void runDoesNotQuoteAMapWithAMistake(String argument) {
        Invocation run = run(argument.formatted(MARKER));

        assertThat(run.status()).isNotZero();
        assertThat(run.out() + run.err()).isNotBlank().doesNotContain(MARKER);
    }

    @Test
    void pathsCoverATaskWhoseKeyReadsTheContext() {
        Invocation paths = Invocation.fsm("paths", file);

        assertThat(paths.err()).isEmpty();
        assertThat(paths.out()).contains("pay {number:", "done:charge");
    }

    @Test
    void minimizeKeepsEveryKey() throws IOException {
        String minimal = Invocation.fsm("minimize", file).out();

        assertThat(minimal)
                .contains(
                        "was: amount",
                        "sensitive: true",
                        "dropped: note",
                        "catchUp: true",
                        "key: context.order",
                        "key: total");
        assertThat(Invocation.fsm("diff", file, Files.writeString(folder.resolve("min.yaml"), minimal))
                        .status())
                .isZero();
    }

    @Test
    void explainAndDrawShowKeysAndTimersThatCatchUp() {
        assertThat(Invocation.fsm("explain", file).out()).contains("after 1h (catches up)", "start Second (key total)");
        assertThat(Invocation.fsm("explain", file, "--json").out()).containsOnlyOnce("\"catchUp\":true");
        assertThat(Invocation.fsm("draw", file, "--format", "dot").out())
                .contains("after 1h (catches up)", "task charge, key total");
        assertThat(Invocation.fsm("explain", file, "First", "Second").out())
                .contains("gives its task the key 'context.order', but 'Second'", "the key 'total'");
    }

    private Invocation diff(String old, String next, String... options) throws IOException {
        List<Object> files = List.of(
                "diff",
                Files.writeString(folder.resolve("old.yaml"), "workflow: w\n" + old),
                Files.writeString(folder.resolve("new.yaml"), "workflow: w\nversion: 2\n" + next));
        return Invocation.fsm(Stream.concat(files.stream(), Stream.of(options)).toArray());
    }

    @Test
    void diffTellsRenamedRetainedAndDroppedFieldsApart() throws IOException {
        String old = """
                states: A
                data: {amount: int, note: string, vip: bool, fax: string, pin: {type: int, sensitive: true}}
                """;
        String next = """
                states: A
                data: {total: {type: int, was: amount}, remark: {type: string, default: ""}, pin: int}
                dropped: fax
                """;

        assertThat(diff(old, next).lines())
                .endsWith(
                        "The data field 'amount' is renamed to 'total', and keeps its value.",
                        "The data field 'note' is no longer declared. Its value is retained in stored instances until"
                                + " it is listed under 'dropped'. If it was renamed, give 'remark' 'was: note'.",
                        "The data field 'vip' is no longer declared. Its value is retained in stored instances until"
                                + " it is listed under 'dropped'.",
                        "The data field 'fax' is dropped, so a stored instance will lose its value.",
                        "The data field 'pin' is no longer sensitive, so its value will be shown.");
        assertThat(diff(old, next, "--json").out())
                .contains(
                        "\"missingFields\":[]",
                        "\"renamedFields\":{\"amount\":\"total\"}",
                        "\"retainedFields\":[\"note\",\"vip\"]",
                        "\"likelyRenamedFields\":{\"note\":\"remark\"}",
                        "\"droppedFields\":[\"fax\"]",
                        "\"unmaskedFields\":[\"pin\"]");
    }

    @Test
    void diffPassesAPureRenameAndReplaysAChangeUnderEachVersionsOwnNames() throws IOException {
        String yaml = "states: [A, B]\ndata: {%s}\ntransitions: [{from: A, on: go, if: %s, to: B}]";
        String old = yaml.formatted("amount: int", "amount > 5");
        String total = "total: {type: int, was: amount}";

        assertThat(diff(old, yaml.formatted(total, "total > 5")).status()).isZero();
        assertThat(diff(old, yaml.formatted(total, "total > 6")).out())
                .contains(
                        "--go [amount > 5]-->",
                        "--data '{amount: 6}' " + folder.resolve("old.yaml"),
                        "--data '{total: 6}' " + folder.resolve("new.yaml"));
    }
}
