package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Workflow;
import dev.detent.internal.table.Table;
import dev.detent.model.FieldModel;
import dev.detent.model.TransitionModel;
import dev.detent.model.WorkflowModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the two DSLs read and check {@code was}, {@code dropped}, {@code catchUp}, {@code key} and {@code sensitive}. */
class DurabilityKeysTest {
    static final String ALL_KEYS = """
            workflow: bill
            data:
              total: {type: int, was: [amount, sum]}
              card: {type: string, sensitive: true}
            dropped: note
            context: {order: string}
            events: [stop]
            states:
              Open:
                task: {run: work, key: '"charge-" + context.order', result: {token: {type: string, sensitive: true}}}
              Closed: {final: true}
            transitions:
              - {from: Open, after: 1h, catchUp: true, to: Open}
              - {from: Open, on: stop, to: Closed}
            """;

    static WorkflowDraft<String, String, Object> draft(String yaml) {
        return Workflows.parse(yaml, Object.class)
                .guard("g", call -> true)
                .accessor("order", Object::toString)
                .task("work", attempt -> Map.of("token", "t"));
    }

    static WorkflowBuilder<String, String, Object> built() {
        return Workflows.define("bill", String.class, String.class, Object.class)
                .accessor("order", Object::toString)
                .task("work", attempt -> Map.of("token", "t"))
                .data("total", FieldType.integer().was("amount").was("sum"))
                .data("card", FieldType.string().sensitive())
                .dropped("note")
                .context("order", FieldType.string())
                .states("Open", "Closed")
                .finals("Closed")
                .state(
                        "Open",
                        open -> open.task(
                                "work",
                                task -> task.key("\"charge-\" + context.order")
                                        .result("token", FieldType.string().sensitive())))
                .from("Open")
                .after(Duration.ofHours(1))
                .catchUp()
                .to("Open")
                .from("Open")
                .on("stop")
                .to("Closed");
    }

    @Test
    void theBuilderAndYamlGiveTheSameTable() {
        Table table = Yamls.table(draft(ALL_KEYS).compile());

        assertThat(Yamls.table(built().compile())).isEqualTo(table);
        assertThat(table.fields().data().get(0).formerNames()).containsExactly("amount", "sum");
        assertThat(table.fields().data().get(1).sensitive()).isTrue();
        assertThat(table.fields().dropped()).containsExactly("note");
        assertThat(table.schedule().internalTriggers().get(0).catchesUp()).isTrue();
        assertThat(table.schedule().taskOf(0).key()).hasToString("\"charge-\" + context.order");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            [amount, sum] => card => duplicate-key => 'card' is a data field, so it cannot be a former name of 'total'
            [amount, sum] => total => duplicate-key => 'total' is a data field
            card: {type: string, => card: {was: sum, type: string, => duplicate-key => already a former name of 'total'
            dropped: note => dropped: sum => duplicate-key => 'sum' is a former name of 'total', so it cannot be dropped
            dropped: note => dropped: card => duplicate-key => 'card' is a data field, so it cannot be dropped
            dropped: note => dropped: [note, note] => duplicate-key => 'note' is dropped twice
            {order: string} => {order: {type: string, was: id}} => unknown-key => only a data field can have former
            [stop] => {stop: {by: {type: string, was: who}}} => unknown-key => only a data field can have former
            token: {type => token: {was: id, type => unknown-key => only a data field can have former
            sensitive: true}}} => sensitive: very}}} => type-mismatch => 'sensitive' must be true or false
            on: stop, => on: stop, catchUp: true, => syntax => only a timer can catch up
            transitions: => transitions:%n  - {from: Open, after: 1h, if: g()} => ambiguous-transition => one timer
            '"charge-" + context.order' => total > 0 => type-mismatch => must be a string or an int, but this is a bool
            '"charge-" + context.order' => 1.5 => type-mismatch => must be a string or an int, but this is a decimal
            '"charge-" + context.order' => event.token => unknown-field => unknown field 'event.token'
            '"charge-" + context.order' => amount => unknown-field => unknown field 'amount'
            '"charge-" + context.order' => 'g() ? 1 : 2' => unsupported => a task's key cannot call a Java guard
            '"charge-" + context.order' => 'active("Open") ? 1 : 2' => unsupported => a task's key cannot call active()
            '"charge-" + context.order' => total + => syntax => ``
            """)
    void aMistakeIsReportedOnce(String right, String wrong, String code, String message) {
        List<Diagnostic> found =
                draft(ALL_KEYS.replace(right, wrong.replace("%n", "\n"))).check();

        assertThat(found).singleElement().satisfies(diagnostic -> {
            assertThat(diagnostic.code()).isEqualTo(code);
            assertThat(diagnostic.message()).contains(message);
        });
    }

    @Test
    void theBuilderReportsTheSameMistakes() {
        List<Diagnostic> found = built().dropped("sum")
                .payload("stop", "by", FieldType.string().was("who"))
                .from("Open")
                .on("poke")
                .catchUp()
                .stay()
                .check();

        assertThat(found)
                .extracting(Diagnostic::code)
                .containsExactlyInAnyOrder("duplicate-key", "unknown-key", "syntax");
    }

    @Test
    void theModelShowsEveryKey() {
        WorkflowModel model = draft(ALL_KEYS).model();

        assertThat(model.data())
                .extracting(FieldModel::formerNames)
                .containsExactly(List.of("amount", "sum"), List.of());
        assertThat(model.data()).extracting(FieldModel::isSensitive).containsExactly(false, true);
        assertThat(model.droppedFields()).containsExactly("note");
        assertThat(model.transitions()).extracting(TransitionModel::catchesUp).containsExactly(true, false);
        assertThat(model.states().get(0).task().orElseThrow().key()).contains("\"charge-\" + context.order");
    }

    @Test
    void aKeyIsComputedFromTheDataAfterTheEntryAndFromTheContext() {
        List<String> keys = new ArrayList<>();
        Workflows.parse("""
                        data: {n: {type: int, default: 6}}
                        context: {order: string}
                        states:
                          A: {entry: {set: {n: n + 1}}, task: {run: work, key: n * 10}}
                          B: {task: {run: work, key: '"charge-" + context.order'}}
                          Z: {final: true}
                        transitions: [{from: A, done: true, to: B}, {from: B, done: true, to: Z}]
                        """, Object.class)
                .accessor("order", Object::toString)
                .task("work", attempt -> keys.add(attempt.key()))
                .compile()
                .start("o-17");

        assertThat(keys).containsExactly("70", "charge-o-17");
    }

    @Test
    void timersWithOtherDelaysNeedNotAgree() {
        assertThat(draft(ALL_KEYS + "  - {from: Open, after: 30m, emit: reminder}")
                        .check())
                .map(Diagnostic::code)
                .containsExactly("unhandled-failure");
    }

    @ParameterizedTest
    @CsvSource({
        "a+1, true, 'a + 1', true, true",
        "a, true, b, true, false",
        "a, true, null, true, false",
        "a, true, a, false, false"
    })
    void statesMergeOnlyIfTheirKeysAndTimersAgree(
            String key, boolean catchUp, String otherKey, boolean otherCatchUp, boolean merged) {
        Workflow<String, String, Object> workflow =
                draft("""
                        minimize: true
                        data: {a: int, b: int}
                        states:
                          S:
                          A: {task: {run: work, key: %s}}
                          B: {task: {run: work, key: %s}}
                          Z: {final: true}
                        transitions:
                          - {from: S, on: left, to: A}
                          - {from: S, on: right, to: B}
                          - {from: A, after: 1h, catchUp: %s, to: Z}
                          - {from: B, after: 1h, catchUp: %s, to: Z}
                        """.formatted(key, otherKey, catchUp, otherCatchUp)).compile();

        assertThat(workflow.minimization().redundant()).isEqualTo(merged ? List.of(List.of("A", "B")) : List.of());
    }
}
