package dev.detent.dsl;

import static dev.detent.dsl.Yamls.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.detent.Diagnostic;
import dev.detent.Outcome;
import dev.detent.RestoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as people save or type it means what the clean one means. */
class YamlFormsTest {
    private static final String CLEAN = """
            workflow: café
            states:
              Créé:
              支払済: {final: true}
            transitions:
              - {from: Créé, on: payé, to: 支払済}
              - {from: Créé, on: wait}
            """;

    enum Door {
        CLOSED,
        HALF_OPEN,
        REMOVED
    }

    enum Push {
        PUSH_GENTLY,
        PULL,
        KICK
    }

    @TempDir
    Path folder;

    static Stream<byte[]> sameWorkflow() {
        Stream<String> texts = Stream.of(
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                "# a comment\n---\n" + CLEAN + "...\n",
                CLEAN + "---\n",
                CLEAN.replace("\n", "\r"),
                "%YAML 1.2\n---\n" + CLEAN.replace("\n", "  # why\n\n").strip(),
                CLEAN.replace("支払済}", "*paid }").replace("支払済:", "&paid \"\\u652F\\u6255\\u6E08\":"),
                CLEAN.replace("Créé:", "'Créé': ~").replace("true", "Yes").replace("on: payé", "\"on\": [payé]"),
                CLEAN.replace("- {from: Créé, on: payé", "- {<<: &base {from: Créé, on: other}, on: payé")
                        .replace("{from: Créé, on: wait}", "{on: wait, <<: [*base]}"),
                """
                {
                \t"workflow": "café",
                \t"states": {"Créé": null, "支払済": {"final": true}},
                \t"transitions": [{"from":"Créé","on":"payé","to":"支払済"}, {"from": "Créé", "on": "wait"}]
                }""",
                """
                {"$schema": "workflow.schema.json", "workflow": "café", "version": null, "initial": null,
                 "states": {"Créé": {"final": null, "entry": null, "tags": null, "task": ~}, "支払済": {"final": true}},
                 "transitions": [{"from": "Créé", "on": "payé", "after": null, "if": null, "do": null, "to": "支払済"},
                   {"from": "Créé", "on": "wait", "emit": null, "raise": null, "reason": null, "to": null}]}""");
        return Stream.concat(
                texts.map(text -> text.getBytes(StandardCharsets.UTF_8)),
                Stream.of(("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE)));
    }

    @ParameterizedTest
    @MethodSource
    void sameWorkflow(byte[] content) throws IOException {
        Path file = Files.write(folder.resolve("w.yaml"), content);

        assertThat(table(Workflows.load(file).compile())).isEqualTo(table(Yamls.compile(CLEAN)));
    }

    @Test
    void namesAreKeptAsTyped() {
        var workflow = Yamls.compile("""
                states: [on, no, Off, 010, 1.50, null, ~, payment pending]
                transitions: {from: "*", on: [yes, 0x1F], to: 010}
                """);

        assertThat(workflow.states()).containsExactly("on", "no", "Off", "010", "1.50", "null", "~", "payment pending");
        assertThat(workflow.start().fire("0x1F").states()).containsExactly("010");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[A, null]", "[A, 'null']", "{A: , null: }"})
    void nullIsANameInAFileThatDeclaresIt(String states) {
        var workflow = Yamls.compile("states: " + states + "\ntransitions: {from: A, on: go, to: null}");

        assertThat(workflow.start().fire("go").states()).containsExactly("null");
    }

    @Test
    void aNullDefaultIsNoneUnlessItIsQuoted() {
        String yaml = "{states: A, data: {note: {type: string, default: _}}}";

        assertThat(Yamls.compile(yaml.replace("_", "'null'")).start().data()).containsEntry("note", "null");
        assertThatThrownBy(Yamls.compile(yaml.replace("_", "null"))::start).hasMessageContaining("'note'");
    }

    @Test
    void aFileInAnotherEncodingIsRefusedAtTheFirstLetterThatShowsIt() throws IOException {
        Path file =
                Files.writeString(folder.resolve("w.yaml"), "workflow: w\nstates: [Créé]", StandardCharsets.ISO_8859_1);

        List<Diagnostic> found = Workflows.load(file).check();

        assertThat(Yamls.summaries(found)).containsExactly("syntax 2:12");
        assertThat(found.get(0).message()).contains("UTF-8");
    }

    static Stream<Arguments> aFormThatYamlForbidsIsNamed() {
        return Stream.of(
                arguments("states:\n\tA:\n", "syntax 2:1", "tab"),
                arguments("states:\n  A:\n  \tB:\n", "syntax 3:3", "tab"),
                arguments("states: [A]\ntransitions:\n- from: A\n\ton: go\n", "syntax 4:1", "tab"),
                arguments("description: |\n\tsome text\nstates: [A]\n", "syntax 2:1", "tab"),
                arguments("states:\n  A: \"x\n \"y\n", "syntax 3:3", "first token"),
                arguments("states:\t[A]\n", "syntax 1:8", "tab"),
                arguments("{\"states\": [\"a\\/b\"]}", "syntax 1:16", "write '/' without a backslash"),
                arguments("states: \"\\UFFFFFFFF\"", "syntax 1:12", "escape"),
                arguments("states: \"\\x", "syntax 1:12", "escape"),
                arguments("states: {\"\\uD83Dx\": {final: true}}", "syntax 1:10", "surrogate"),
                arguments("transitions: {from: A, on: go, if: a ? b : c}", "syntax 1:38", "?"));
    }

    @ParameterizedTest
    @MethodSource
    void aFormThatYamlForbidsIsNamed(String yaml, String finding, String cause) {
        Diagnostic found = Yamls.only(yaml);

        assertThat(Yamls.summaries(List.of(found))).containsExactly(finding);
        assertThat(found.message() + found.help()).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s == '\uD83D\uDE00' && nope",
                "\"s == '\\uD83D\\uDE00' && nope\"",
                "\"s == '\\U0001F600' && nope\""
            })
    void columnsCountCharactersAsTheyAreWritten(String guard) {
        String line = "transitions: {from: A, on: go, if: " + guard + "}";

        assertThat(Yamls.findings("data: {s: string}\nstates: A\n" + line))
                .containsExactly("unknown-field 3:" + (line.codePointCount(0, line.indexOf("nope")) + 1));
    }

    @Test
    void linesAreThoseThatAnEditorShows() {
        assertThat(Yamls.only("description: 'one\u2028two'\nstates: {A: {final: true}}\ninitial: B")
                        .toString())
                .contains(":3:10", "3 | initial: B");
    }

    @Test
    void anAliasMeansTheAnchorWrittenLast() {
        assertThat(Yamls.compile("states: &s [A, &s B]\ninitial: *s").start().state())
                .isEqualTo("B");
        assertThat(Yamls.findings("initial: &s A\nstates: &s [*s]")).containsExactly("syntax 2:13");
    }

    @Test
    void aBinaryFileIsOneFinding() throws IOException {
        Path file = Files.write(folder.resolve("w.yaml"), new byte[] {'P', 'K', 3, 4, 0, 0});

        assertThat(Yamls.summaries(Workflows.load(file).check())).containsExactly("syntax 1:3");
    }

    @Test
    void aMissingSourceIsNamed() {
        assertThatThrownBy(Workflows.load(folder.resolve("gone.yaml"))::compile)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageEndingWith("gone.yaml: no such file or folder");
        assertThatThrownBy(Workflows.loadResource("gone.yaml")::compile)
                .hasMessage(
                        "cannot read gone.yaml: it is not on the class path, nor in a folder that its module opens");
    }

    @Test
    void loadsFromTheClassPathOntoEnumsAndIsNamedAfterTheFile() {
        var doors = Workflows.loadResource("/workflows/door.yaml", Door.class, Push.class, Void.class)
                .compile();
        var door = doors.start();

        assertThat(doors.name()).isEqualTo("door");
        assertThat(door.fire(Push.PUSH_GENTLY).orThrow().to()).isEqualTo(Door.HALF_OPEN);
        assertThat(((Outcome.Refused<Door, Push>) door.fire(Push.KICK)).why()).isEqualTo(Outcome.Why.UNKNOWN_EVENT);
        assertThatThrownBy(() -> doors.resume(Door.REMOVED))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining("'REMOVED'");
    }

    @Test
    void everyNameNeedsAConstantOfItsOwn() {
        String yaml = """
                states: [Closed, closed, HalfOpne]
                transitions: {from: "*", on: shove, to: Closed}
                allow: unreachable-state
                """;

        List<Diagnostic> found = Workflows.parse(yaml, Door.class, Push.class).check();

        assertThat(Yamls.summaries(found))
                .containsExactly("duplicate-key 1:18", "unknown-state 1:26", "unknown-event 2:30");
        assertThat(found.get(1).help()).isEqualTo("did you mean 'HALF_OPEN'?");
    }
}
