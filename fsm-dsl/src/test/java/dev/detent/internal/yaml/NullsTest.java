package dev.detent.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import dev.detent.dsl.Workflows;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What YAML's null means to the reader, and that it means the same to the JSON Schema. */
class NullsTest {
    /** For each kind of map, documents in which the underscore stands for one more entry of such a map. */
    private static final Map<AllowedKeys, List<String>> DOCUMENTS = Map.ofEntries(
            Map.entry(
                    AllowedKeys.WORKFLOW,
                    List.of("{_states: A}", "{_pattern: a}", "{_define: {x: a}}", "{_version: 1}")),
            Map.entry(AllowedKeys.STATE, List.of("states: {A: {_}}", "states: {P: {states: {A: , H: {_default: A}}}}")),
            Map.entry(
                    AllowedKeys.TRANSITION,
                    List.of(
                            "{states: A, transitions: {_from: A, on: e}}",
                            "{states: A, transitions: {_from: A, after: 1s}}",
                            "{states: A, transitions: {_from: A}}",
                            "{states: A, transitions: {_on: e}}")),
            Map.entry(
                    AllowedKeys.REQUIREMENT,
                    List.of(
                            "{states: A, transitions: {from: A, on: e, require: {_if: true}}}",
                            "{states: A, transitions: {from: A, on: e, require: {_}}}")),
            Map.entry(
                    AllowedKeys.CALENDAR,
                    List.of("{states: A, calendars: {c: {_zone: UTC}}}", "{states: A, calendars: {c: {_}}}")),
            Map.entry(AllowedKeys.EFFECTS, List.of("states: {A: {entry: {_}}}")),
            Map.entry(AllowedKeys.TASK, List.of("states: {A: {task: {_run: t}}}", "states: {A: {task: {_}}}")),
            Map.entry(
                    AllowedKeys.RULE,
                    List.of(
                            "{states: A, events: e, rules: {r: {_never: e}}}",
                            "{states: A, events: e, rules: {r: {_must: e}}}",
                            "{states: A, rules: {r: {_}}}")),
            Map.entry(
                    AllowedKeys.FORBID,
                    List.of(
                            "{states: A, rules: {r: {forbid: {_from: A}}}}",
                            "{states: A, rules: {r: {forbid: {_to: A}}}}")),
            Map.entry(
                    AllowedKeys.FIELD, List.of("{states: A, data: {n: {_type: int}}}", "{states: A, data: {n: {_}}}")),
            Map.entry(
                    AllowedKeys.CHILDREN,
                    List.of("states: {A: {children: {_workflow: w}}}", "states: {A: {children: {_}}}")),
            Map.entry(
                    AllowedKeys.UNDO,
                    List.of(
                            "states: {A: {task: {run: t, undo: {_run: u}}}}",
                            "states: {A: {task: {run: t, undo: {_}}}}")));

    static List<String> spellings() {
        return List.of("null", "Null", "NULL", "~");
    }

    private static void assertTheSchemaAgrees(String yaml) {
        // The validator's YAML parser knows only some spellings, and all of them are JSON's null.
        String canonical = yaml.replaceAll("Null|NULL|~", "null");

        assertThat(SchemaTest.SCHEMA.validate(canonical, InputFormat.YAML).isEmpty())
                .as("whether the schema accepts %s", yaml)
                .isEqualTo(SchemaTest.errors(yaml).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void anyKeyThatIsNullIsLeftOutForTheReaderAndTheSchema(String spelling) throws IllegalAccessException {
        for (AllowedKeys keys : SchemaTest.hasTheReadersKeysAndDescribesEach()) {
            for (String document : DOCUMENTS.get(keys)) {
                String rest = document.substring(document.indexOf('_'));
                for (String key : keys.known()) {
                    if (!rest.contains(key + ":")) {
                        String yaml = document.replace("_", key + ": " + spelling + ", ");

                        assertThat(SchemaTest.errors(yaml))
                                .as(yaml)
                                .isEqualTo(SchemaTest.errors(document.replace("_", "")));
                        assertTheSchemaAgrees(yaml);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "states: [A, _]",
                "states: {A: _}",
                "states: {A: {tags: [_], entry: [_], was: [_]}}",
                "{states: A, events: {e: _}}",
                "{states: A, events: [_], transitions: {from: A, on: [_]}}",
                "{states: A, allow: [_]}",
                "{states: A, unknown: _}",
                "{states: A, data: {n: _}}",
                "{states: A, data: {n: [a, _]}}",
                "{states: A, data: {n: {type: list, default: [_]}}}",
                "{states: A, rules: {r: _}}",
                "{pattern: x, define: {x: _}}",
                "{states: A, transitions: [_, {from: A, on: e, to: _}]}",
                "{states: A, data: {n: {type: int, optional: true}}, transitions: {from: A, on: e, set: {n: _}}}",
                "{states: A, data: {n: list}, transitions: {from: A, on: e, set: {n: [_]}}}",
                "{states: [A, _], version: _, transitions: {from: A, on: e, if: _, after: _, internal: _}}"
            })
    void theSchemaAgreesOnNullsInListsAndUnderUsersOwnKeys(String yaml) {
        spellings().forEach(spelling -> assertTheSchemaAgrees(yaml.replace("_", spelling)));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void aNullDefaultIsNoneEvenIfAStateHasThatName(String spelling) {
        Stream.of("A", "[A, _]")
                .map(states -> "{states: " + states + ", data: {note: {type: string, default: _}}}")
                .map(yaml -> Workflows.parse(yaml.replace("_", spelling)).compile())
                .forEach(workflow -> assertThatThrownBy(workflow::start).hasMessageContaining("'note' is missing"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void aDefaultMayNameAnAllowedValueThatIsSpeltLikeNull(String spelling) {
        String yaml = "{states: A, data: {mode: {type: [ready, _], default: _}}}".replace("_", spelling);

        assertThat(Workflows.parse(yaml).compile().start().data()).containsEntry("mode", spelling);
    }

    @Test
    void onlyTheSpellingThatIsDeclaredIsAName() {
        var pipeline = Workflows.parse("""
                states: [READY, NULL]
                transitions: [{from: READY, on: poll, to: null}, {from: READY, on: stop, to: NULL}]
                """).compile().start();

        assertThat(pipeline.fire("poll").states()).containsExactly("READY");
        assertThat(pipeline.fire("stop").states()).containsExactly("NULL");
    }
}
