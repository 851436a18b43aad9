package dev.detent.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Instance;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is done to a valid input, the result is a value or a refusal that can be shown. */
class MutatedInputsTest {
    private static final String PLAYER = """
            version: 2
            data:
              volume: {type: int, default: 5, min: 0, max: 9}
              price: {type: decimal, default: 1.5}
              mode: {type: [soft, hard], default: soft}
              seen: {type: list, default: [x]}
            events: {power: , play: , mute: , update: , tune: {by: {type: string, default: ann}}}
            states:
              Idle: {was: Asleep, tags: quiet}
              Awake:
                entry: [x, {set: {volume: 1}}]
                initial: Stopped
                states:
                  Last: {history: deep, default: Stopped}
                  Stopped:
                  Playing:
                    parallel: true
                    states:
                      Sound: {states: {Loud: , Muted: {final: true}}}
                      Screen: {states: {Bright: , Dim: {final: true}}}
              Updating: &busy
                task: {run: t, attempts: 3, backoff: 1s, timeout: 5m, result: {size: {type: int, default: 0}}}
                defer: [power, tune]
              Broken: {final: true}
            transitions:
              - &first {from: Idle, on: power, to: Last}
              - {<<: *first, from: Awake, to: Idle}
              - {from: Stopped, on: play, to: [Loud, Bright]}
              - {from: Loud, on: mute, if: "active('Bright') || g()", reason: no, to: Muted}
              - {from: Bright, after: 90s, to: Dim}
              - {from: Playing, done: true, raise: play, to: Stopped}
              - {from: Awake, on: tune, internal: true, set: {seen: "seen + [event.by]"}, to: Stopped}
              - {from: Stopped, always: true, if: volume > 7, to: Broken}
              - {from: "*", on: update, emit: busy, to: Updating}
              - {from: Updating, done: true, set: {volume: event.size}, to: Idle}
              - {from: Updating, failed: true, do: y, to: Broken}
            """;

    private static final String CHART = """
            <?xml version="1.0" encoding="UTF-8"?>
            <scxml xmlns="http://www.w3.org/2005/07/scxml" initial="idle" name="chart">
              <!-- a comment -->
              <state id="idle">
                <onentry><raise event="ready"/><log expr="1"/></onentry>
                <transition event="go.* start" target="last"/>
              </state>
              <state id="work">
                <initial><transition target="both"/></initial>
                <history id="last" type="deep"><transition target="a1 b1"/></history>
                <parallel id="both">
                  <state id="a">
                    <state id="a1"><transition event="next" cond="In('b1') &amp;&amp; true" target="a2"/></state>
                    <final id="a2"/>
                  </state>
                  <state id="b">
                    <state id="b1"><transition cond="In('a2')" target="b2"/></state>
                    <final id="b2"/>
                  </state>
                  <transition event="done.state.both" target="end"/>
                </parallel>
                <transition event="again" type="internal" target="both"/>
                <transition event="*" target="idle"/>
              </state>
              <final id="end"><onexit><raise event="go"/></onexit></final>
            </scxml>
            """;

    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    private int taken;
    private int refused;

    @TempDir
    Path folder;

    @AfterEach
    void bothResultsCame() {
        assertThat(List.of(taken, refused)).allMatch(count -> count >= 10);
    }

    @Test
    void yamlFiles() throws IOException {
        List<String> samples = new ArrayList<>(List.of(PLAYER, PLAYER, PLAYER));
        try (Stream<Path> examples = Files.list(Path.of("../fsm-examples/workflows"))) {
            for (Path example : examples.sorted().toList()) {
                samples.add(Files.readString(example)
                        .replaceAll("\\w+\\(\\)", "g()")
                        .replaceAll("do: \\w+", "do: x")
                        .replaceAll("run: \\w+", "run: t"));
            }
        }
        new Mutations(
                        samples,
                        "*first",
                        "*busy",
                        "&busy ",
                        "<<",
                        "!",
                        "? ",
                        "- ",
                        "|\n",
                        "---\n",
                        "%YAML 1.1\n",
                        "[]",
                        "{}",
                        "\"\\UFFFFFFFF\"",
                        "\"\\x",
                        "\"*\"",
                        "history",
                        "parallel",
                        "epsilon",
                        "\nminimize: true\n#",
                        "\nnondeterministic: true\n#")
                .forEach(1_000, yaml -> load(Yamls.draft(yaml)));
    }

    @Test
    void scxmlFiles() {
        Charts charts = new Charts(folder);
        new Mutations(List.of(CHART), "&#x1F600;", "&lt;", "<![CDATA[", "<?", "<!--", "xmlns:a=\"b\" ", "a:", "UTF-16")
                .forEach(500, xml -> load(charts.file("chart.scxml", xml.getBytes(UTF_8))));
    }

    @Test
    void expressions() {
        List<String> samples = List.of(
                "volume * 2 + 1 > 7 % volume && !(price / 3 <= -0.5e1) || g()",
                "mode in ['soft', event.by] ? size(seen + [\"a\\n\"]) != 2 : event.by.size() >= 1",
                "active(\"Playing\") == (event.by + 'x' in seen) && volume in [1, 2.5]");
        new Mutations(samples, "[]", "context", "true", "-9223372036854775808", "\"\\u00\"", "Last")
                .forEach(
                        500,
                        guard -> load(Yamls.draft(
                                PLAYER + "  - {from: Idle, on: tune, if: '" + guard.replace("'", "''") + "'}\n")));
    }

    @Test
    void patterns() {
        List<String> samples =
                List.of("power (play | mute+ tune?){1,3} [^power mute]* .", "^ 'power' [play mute]{2} @Idle");
        new Mutations(samples, "{0}", "{3,1}", "{,}", "()", "[^]", "@", "@Last", "part").forEach(300, pattern -> {
            String quoted = "'" + pattern.replace("'", "''") + "'";
            load(Yamls.draft("define: {part: play mute}\npattern: " + quoted));
            load(Yamls.draft(PLAYER + "rules: {r: {never: " + quoted + "}}"));
        });
    }

    @Test
    void snapshots() {
        Workflow<String, String, Void> workflow = bound(Yamls.draft(PLAYER)).compile();
        List<String> samples = new ArrayList<>();
        Instance<String, String, Void> instance = workflow.start();
        for (String event : List.of("power", "play", "mute", "power", "power", "update", "tune", "power")) {
            instance.fire(event);
            String snapshot = instance.snapshot().replace(",", ",\n");
            samples.addAll(List.of(snapshot, snapshot.replace("\"version\":2", "\"version\":1")));
        }
        assertThat(String.join("", samples)).contains("history", "timers", "tasks", "deferred");

        new Mutations(
                        samples,
                        "[]",
                        "{}",
                        "Asleep",
                        "Last",
                        "Awake",
                        "Sound",
                        "over",
                        "failed",
                        "succeeded",
                        "2147483647")
                .forEach(3_000, snapshot -> restore(workflow, snapshot));
        restore(workflow, samples.get(0).replaceFirst("(?<=revision\":)\\d+", Long.toString(Long.MAX_VALUE)));
    }

    private void restore(Workflow<String, String, Void> workflow, String snapshot) {
        Instance<String, String, Void> restored;
        try {
            restored = workflow.restore(snapshot);
        } catch (RestoreException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
            refused++;
            return;
        }
        assertThat(workflow.restore(restored.snapshot()).snapshot()).isEqualTo(restored.snapshot());
        long revision = restored.revision();
        run(workflow, restored);
        assertThat(restored.revision()).isGreaterThanOrEqualTo(revision);
        assertThat(workflow.restore(restored.snapshot()).states()).isEqualTo(restored.states());
        taken++;
    }

    private WorkflowDraft<String, String, Void> bound(WorkflowDraft<String, String, Void> draft) {
        return draft.clock(clock).task("t", attempt -> {
            throw new IOException("not yet");
        });
    }

    private void load(WorkflowDraft<String, String, Void> draft) {
        Workflow<String, String, Void> workflow;
        try {
            workflow = bound(draft).limit(Limit.WORK, 200_000).compile();
        } catch (InvalidWorkflowException refusal) {
            assertThat(refusal.diagnostics()).isNotEmpty().allSatisfy(found -> {
                assertThat(found.line()).isPositive();
                assertThat(found.help()).isNotBlank();
            });
            refused++;
            return;
        }
        try {
            run(workflow, workflow.start());
        } catch (StepFailedException | IllegalArgumentException cannotStart) {
            assertThat(cannotStart.getMessage()).containsAnyOf("is missing", "fail");
        }
        taken++;
    }

    private void run(Workflow<String, String, Void> workflow, Instance<String, String, Void> instance) {
        for (String event : workflow.events()) {
            try {
                instance.fire(event, Map.of());
                clock.advance(Duration.ofSeconds(30));
            } catch (StepFailedException failure) {
                assertThat(failure.getMessage()).isNotBlank();
            }
        }
    }
}
