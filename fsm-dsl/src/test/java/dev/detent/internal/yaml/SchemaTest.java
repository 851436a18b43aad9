package dev.detent.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.detent.Diagnostic;
import dev.detent.dsl.Workflows;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The JSON Schema for editors says what the reader does. */
class SchemaTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern YAML_BLOCK = Pattern.compile("(?ms)^```yaml\\R(.*?)^```");
    private static final Pattern WHOLE_WORKFLOW = Pattern.compile("(?m)^(states|pattern):");
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    static final Schema SCHEMA = REGISTRY.getSchema(read(ROOT.resolve("docs/workflow.schema.json")));

    private static final Map<AllowedKeys, String> DEFINITIONS = Map.ofEntries(
            Map.entry(AllowedKeys.WORKFLOW, ""),
            Map.entry(AllowedKeys.STATE, "/definitions/state"),
            Map.entry(AllowedKeys.TRANSITION, "/definitions/transition"),
            Map.entry(AllowedKeys.EFFECTS, "/definitions/effect"),
            Map.entry(AllowedKeys.TASK, "/definitions/task"),
            Map.entry(AllowedKeys.RULE, "/definitions/rule"),
            Map.entry(AllowedKeys.FORBID, "/definitions/forbid"),
            Map.entry(AllowedKeys.REQUIREMENT, "/definitions/requirement"),
            Map.entry(AllowedKeys.CALENDAR, "/definitions/calendar"),
            Map.entry(AllowedKeys.FIELD, "/definitions/field"),
            Map.entry(AllowedKeys.CHILDREN, "/definitions/children"),
            Map.entry(AllowedKeys.UNDO, "/definitions/undo"));

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> files(String glob) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(ROOT.getFileSystem().getPathMatcher("glob:../" + glob)::matches)
                    .toList();
        }
    }

    static List<String> errors(String yaml) {
        return Workflows.parse(yaml).check().stream()
                .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                .map(Diagnostic::code)
                .filter(code -> !code.equals("unbound-name") && !code.equals("unknown-workflow"))
                .toList();
    }

    @Test
    void isValidByItsOwnDraft() {
        Schema draft = REGISTRY.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));

        assertThat(draft.validate(SCHEMA.getSchemaNode())).isEmpty();
    }

    static List<AllowedKeys> hasTheReadersKeysAndDescribesEach() throws IllegalAccessException {
        List<AllowedKeys> all = new ArrayList<>();
        for (Field constant : AllowedKeys.class.getDeclaredFields()) {
            if (constant.getType() == AllowedKeys.class) {
                all.add((AllowedKeys) constant.get(null));
            }
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource
    void hasTheReadersKeysAndDescribesEach(AllowedKeys keys) {
        assertThat(DEFINITIONS).containsKey(keys);
        JsonNode definition = SCHEMA.getSchemaNode().at(DEFINITIONS.get(keys));

        assertThat(definition.get("properties").propertyNames()).containsExactlyInAnyOrderElementsOf(keys.known());
        assertThat(definition.get("properties").values()).allMatch(property -> property.has("description"));
        assertThat(definition.get("additionalProperties").asBoolean()).isFalse();
    }

    @Test
    void hasTheReadersCodesAndTypes() {
        assertThat(SCHEMA.getSchemaNode()
                        .at("/definitions/code/enum")
                        .valueStream()
                        .map(JsonNode::asString))
                .containsExactlyElementsOf(DiagnosticCode.allowable().stream()
                        .map(DiagnosticCode::text)
                        .toList());
        assertThat(SCHEMA.getSchemaNode()
                        .at("/definitions/type/anyOf/0/enum")
                        .valueStream()
                        .map(JsonNode::asString))
                .containsExactlyInAnyOrderElementsOf(Stream.of(Type.Kind.values())
                        .filter(kind -> kind != Type.Kind.RECORD)
                        .map(MessageText::kebabCase)
                        .toList());
    }

    @Test
    void acceptsEveryWorkflowInTheRepository() throws IOException {
        assertThat(files("*/{workflows,src}/**.yaml"))
                .hasSizeGreaterThan(10)
                .allSatisfy(file -> assertThat(SCHEMA.validate(read(file), InputFormat.YAML))
                        .isEmpty());
    }

    @Test
    void acceptsEveryWorkflowInTheManual() throws IOException {
        Stream<String> blocks = files("{README,docs/*}.md").stream()
                .flatMap(page -> YAML_BLOCK.matcher(read(page)).results())
                .map(block -> block.group(1))
                .filter(block ->
                        WHOLE_WORKFLOW.matcher(block).find() && errors(block).isEmpty());

        assertThat(blocks)
                .hasSizeGreaterThan(2)
                .allSatisfy(block ->
                        assertThat(SCHEMA.validate(block, InputFormat.YAML)).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "states: A",
                "{states: A, data: {d: {type: duration, optional: true}}, transitions: {from: A, every: d * 2,"
                        + " set: {d: null}}}",
                "{states: A, calendars: {c: {zone: UTC, days: mon-fri}}, transitions: {from: A, after: 1mo,"
                        + " calendar: c}}",
                "{states: A, transitions: {from: A, on: e, require: 1 < 2, emit: [a, {b: {n: 1}, c: }]}}",
                "{states: A, data: {l: {type: list, of: {p: {type: decimal, scale: 2}}}, k: {type: list, of: [x, y]}}}",
                "{states: A, data: {n: {type: int, was: m, sensitive: yes}}, dropped: k}",
                "{states: {A: {task: {run: t, key: 1}}}, transitions: {from: A, after: 1h, catchUp: true}}",
                "{states: [1, 2.5, true, no], version: '2', events: , transitions: , data: , rules: }",
                "{states: {A: {final: yes, entry: x, exit: {emit: m}, tags: }}, allow: [dead-end]}",
                "{states: {A: {task: t}}, transitions: {from: A, done: true, always: false}}",
                "{states: A, transitions: [{from: A, after: PT30M}, {from: A, after: 1h 30m}]}",
                "{states: A, data: {l: list, c: [x, y]}, transitions: {from: A, on: e, if: true, set: {l: []}}}"
            })
    void acceptsTheShortFormsThatTheReaderDoes(String yaml) {
        assertThat(errors(yaml)).isEmpty();
        assertThat(SCHEMA.validate(yaml, InputFormat.YAML)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[A]",
                "workflow: w",
                "{states: A, stats: B}",
                "{states: A, version: 0}",
                "{states: A, allow: syntax}",
                "{states: A, define: {x: a}}",
                "states: [{A: {final: true}}]",
                "states: {A: {finl: true}}",
                "states: {A: {final: maybe}}",
                "states: {A: {history: long}}",
                "states: {A: {default: A}}",
                "states: {A: {entry: {send: m}}}",
                "states: {A: {task: {attempts: 2}}}",
                "{states: A, data: {n: integer}}",
                "{states: A, data: {n: {type: int, sensitive: very}}}",
                "{states: A, context: {n: {type: int, was: m}}}",
                "{states: A, events: {e: {n: {type: int, was: [m]}}}}",
                "{states: A, dropped: {n: int}}",
                "{states: A, transitions: {from: A, on: e, catchUp: true}}",
                "{states: A, data: {n: {default: 1}}}",
                "{states: A, transitions: {on: e}}",
                "{states: A, transitions: {from: A, to: A}}",
                "{states: A, transitions: {from: A, always: false}}",
                "{states: A, transitions: {from: A, on: e, after: 1s}}",
                "{states: A, transitions: {from: A, after: 30}}",
                "{states: A, transitions: {from: [], on: e}}",
                "{states: A, rules: {r: {never: a, must: a}}}",
                "{states: A, rules: {r: {forbid: {from: A}}}}"
            })
    void refusesWhatTheReaderDoes(String yaml) {
        assertThat(errors(yaml)).isNotEmpty();
        assertThat(SCHEMA.validate(yaml, InputFormat.YAML)).isNotEmpty();
    }
}
