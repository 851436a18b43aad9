package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunWithTimeTest {
    private static final String ORDER = """
            data: {note: {type: string, default: ""}}
            states:
              New: {defer: ship}
              Charging: {task: {run: charge card, attempts: 3, result: {id: string}}}
              Paid:
              Closed: {final: true}
            transitions:
              - {from: New, on: pay, to: Charging}
              - {from: New, after: 30m, emit: expired, to: Closed}
              - {from: Charging, done: true, set: {note: event.id}, to: Paid}
              - {from: Charging, failed: true, set: {note: event.error}, to: Closed}
              - {from: Paid, on: ship, to: Closed}
            """;

    @TempDir
    Path folder;

    private List<String> run(String... steps) throws IOException {
        return fsm(Stream.concat(Stream.of("run", write(folder, ORDER).toString()), Stream.of(steps))
                        .toArray())
                .lines();
    }

    @Test
    void movesTheClock() throws IOException {
        assertThat(run("ship", "+29m", "+PT1M"))
                .containsExactly(
                        "(start)      New  data: {\"note\":\"\"}",
                        "ship         deferred in New",
                        "+29m         waited in New  data: {\"note\":\"\"}",
                        "+1m          New -> Closed (done)  emit: expired  dropped: ship  data: {\"note\":\"\"}");
        assertThat(run("--json", "+30m").get(1))
                .startsWith("{\"event\":\"+30m\",\"outcome\":\"waited\",\"states\":[\"Closed\"]");
    }

    @Test
    void endsATaskWithItsResultOrForGood() throws IOException {
        assertThat(run("pay", "done:charge card {id: r1}"))
                .last()
                .asString()
                .endsWith("Charging -> Paid  data: {\"note\":\"r1\"}");
        assertThat(run("pay", "failed:charge card {error: declined}"))
                .last()
                .asString()
                .endsWith("Closed (done)  data: {\"note\":\"declined\"}");
    }

    @Test
    void refusesAnEndingThatDoesNotFit() throws IOException {
        List<String> lines = run("done:charge card", "pay", "done:charge card", "done:charge crad");

        assertThat(lines.get(1)).contains("refused (not-allowed): the task 'charge card' is not running");
        assertThat(lines.get(3)).contains("refused (bad-payload): 'id' is missing");
        assertThat(lines.get(4)).contains("refused (unknown-event)", "did you mean 'charge card'?");
    }
}
