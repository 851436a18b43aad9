package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunWithTimeTest {
    private static final String YAML = """
            data: {payBy: timestamp, card: {type: string, default: "4711", sensitive: true}}
            events: {extend: {until: timestamp}}
            states: {Unpaid: , Canceled: {final: true}}
            transitions:
              - {from: Unpaid, at: payBy, to: Canceled}
              - {from: Unpaid, every: 1d, emit: {remind: {at: now, card: card}}}
              - {from: Unpaid, on: extend, set: {payBy: event.until}}
            """;

    @TempDir
    Path folder;

    private Invocation run(String... steps) throws IOException {
        Path file = Files.writeString(folder.resolve("bill.yaml"), YAML);
        return fsm(Stream.concat(
                        Stream.of("run", file.toString(), "--json", "--data", "{payBy: 2027-01-01 00:00:00Z}"),
                        Stream.of(steps))
                .toArray());
    }

    private static List<JsonObject> lines(Invocation run) {
        return run.out().lines().map(JsonObject::parse).toList();
    }

    @Test
    void aRunningServiceFiresEachRoundAndOneThatWasDownFiresOnce() throws IOException {
        List<JsonObject> lines = lines(run("+3d", "outage:3d"));

        assertThat(lines)
                .extracting(line -> line.text("now"))
                .containsExactly("2026-01-01T00:00:00Z", "2026-01-04T00:00:00Z", "2026-01-07T00:00:00Z");
        assertThat(lines).extracting(line -> line.names("emitted").size()).containsExactly(0, 3, 1);
        assertThat(lines.get(2).objects("messages").toString())
                .isEqualTo("[{\"name\":\"remind\",\"payload\":{\"at\":\"2026-01-05T00:00:00Z\",\"card\":\"***\"}}]");
    }

    @Test
    void theClockStartsAtNowAndPassesCalendarMonths() throws IOException {
        assertThat(lines(run("--now", "2026-01-31T12:00+01:00", "outage:1mo")))
                .extracting(line -> line.text("now"))
                .containsExactly("2026-01-31T11:00:00Z", "2026-02-28T11:00:00Z");
    }

    @Test
    void aDeadlineInThePastFiresInTheSameLine() throws IOException {
        assertThat(lines(run("extend {until: 2025-12-31T00:00Z}")).get(1).names("states"))
                .containsExactly("Canceled");
        assertThat(lines(run("--now", "2028-01-01T00:00Z")).get(0).names("states"))
                .containsExactly("Canceled");
    }

    @Test
    void aBadTimeIsExplained() throws IOException {
        assertThat(run("--now", "2026-01-01T00:00").err()).contains("'--now' must be a timestamp", "has no offset");
        assertThat(run("outage:soon").err()).contains("is not a duration");
        assertThat(run("--now", "9999-12-01T00:00Z", "+1mo").err()).contains("beyond the year 9999");
        assertThat(lines(run("extend {until: 2026-06-01}")).get(1).text("reason"))
                .contains("has no time of day");
    }
}
