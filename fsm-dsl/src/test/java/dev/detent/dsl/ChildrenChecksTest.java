package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the loader says of children and undos, and that the builder declares the same. */
class ChildrenChecksTest {
    private static final String LINE = """
            data: {quantity: {type: int, min: 1, max: 99}, parcel: {type: string, default: ""}}
            states: {Open: , Shipped: {final: true, output: parcel}, Lost: {final: true}}
            transitions: [{from: Open, on: ship, to: Shipped}, {from: Open, on: lose, to: Lost}]
            """;

    private static final String ORDER = """
            data:
              lines: {type: list, of: {sku: string, quantity: int}}
              pin: {type: int, default: 1, sensitive: true}
              parcels: {type: list, default: []}
            states:
              Charging: {task: {run: charge, attempts: 3, undo: {run: refund, attempts: 5}}}
              Fulfilling:
                children: {workflow: line, each: lines, key: item.sku, data: {quantity: item.quantity},
                    until: 2, failOn: Lost, onExit: abandon}
              Undoing: {compensate: true}
              Done: {final: true}
              Canceled: {final: true}
            transitions:
              - {from: Charging, done: true, to: Fulfilling}
              - {from: Fulfilling, done: true, set: {parcels: "event.children.map(c, c.parcel)"}, to: Done}
              - {from: [Charging, Fulfilling], failed: true, to: Undoing}
              - {from: Undoing, done: true, to: Canceled}
            """;

    @TempDir
    private Path folder;

    @BeforeEach
    void writeTheChild() throws IOException {
        write("line", LINE);
    }

    private Path write(String name, String yaml) throws IOException {
        return Files.writeString(folder.resolve(name + ".yaml"), yaml);
    }

    private List<Diagnostic> check(String yaml) throws IOException {
        var draft = Workflows.load(write("order", yaml));
        Stream.of("charge", "refund", "cleanUp")
                .filter(yaml::contains)
                .forEach(task -> draft.task(task, attempt -> null));
        return draft.check().stream()
                .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
                .toList();
    }

    private List<String> findings(String yaml) throws IOException {
        return check(yaml).stream()
                .map(found -> found.code() + ": " + found.message())
                .toList();
    }

    private static String parentOf(String child) {
        return "states: {A: {children: " + child + "}, B: {final: true}}\ntransitions: {from: A, done: true, to: B}\n";
    }

    @Test
    void theOrderHasNoFinding() throws IOException {
        assertThat(findings(ORDER)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            workflow: line | workflow: lime | unknown-workflow | there is no file 'lime.yaml'
            workflow: line | workflow: ../line | unknown-workflow | '../line'
            workflow: line | workflow: order | child-cycle | order -> order
            each: lines | each: pin | type-mismatch | 'each' must be a list
            key: item.sku | key: item | type-mismatch | must be a string or an int
            key: item.sku | key: pin | unsupported | sensitive
            {quantity: item.quantity} | {quantty: item.quantity} | unknown-field | no data field 'quantty'
            {quantity: item.quantity} | {quantity: item.sku} | type-mismatch | 'quantity' of the child 'line'
            {quantity: item.quantity} | {quantity: 0} | type-mismatch | in the child 'line'
            {quantity: item.quantity} | {quantity: pin} | type-mismatch | this value is sensitive
            {quantity: item.quantity} | {} | type-mismatch | needs a value for 'quantity'
            until: 2 | until: most | type-mismatch | all, any or a positive number
            until: 2 | until: 100001 | type-mismatch | at most 100,000 children
            failOn: Lost | failOn: Open | unknown-state | no final state 'Open'
            failOn: Lost | failOn: [Lost, Shipped] | impossible-guard | never done
            onExit: abandon | onExit: keep | type-mismatch | cancel or abandon
            c.parcel | c.quantity | unknown-field | 'quantity'
            run: refund | run: charge | unsupported | its own undo
            , undo: {run: refund, attempts: 5} | "" | nothing-to-undo | 'Undoing' compensates
            {compensate: true} | {compensate: true, task: cleanUp} | unsupported | only one of
            """)
    void aMistakeGivesOneFinding(String right, String wrong, String code, String message) throws IOException {
        assertThat(findings(ORDER.replace(right, wrong)))
                .singleElement()
                .asString()
                .startsWith(code + ": ")
                .contains(message);
    }

    @Test
    void aMistakeInTheChildIsReportedInItsFile() throws IOException {
        write("line", LINE.replace("output: parcel", "output: parcl"));

        assertThat(check(ORDER)).singleElement().asString().contains("unknown-field", "line.yaml:2:");
    }

    @Test
    void aCycleThroughOtherFilesIsNamedInFull() throws IOException {
        write("line", parentOf("item"));
        write("item", parentOf("order"));

        assertThat(findings(parentOf("line")))
                .singleElement()
                .asString()
                .contains("child-cycle", "order -> line -> item -> order");
    }

    @Test
    void twentyLevelsRunAndOneMoreIsRefused() throws IOException {
        write("level20", "states: {B: {final: true}}");
        for (int level = 1; level < 20; level++) {
            write("level" + level, parentOf("level" + (level + 1)));
        }

        assertThat(Workflows.load(folder.resolve("level1.yaml"))
                        .compile()
                        .start()
                        .state())
                .isEqualTo("B");
        assertThat(findings(parentOf("level1"))).singleElement().asString().contains("too-large", "more than 20 deep");
    }

    @Test
    void aListOfTooManyItemsFailsTheStep() throws IOException {
        write("line", "states: {B: {final: true}}");
        var orders = Workflows.load(write(
                        "order", "data: {items: {type: list, of: int}}\n" + parentOf("{workflow: line, each: items}")))
                .compile();

        assertThat(orders.startWith(Map.of("items", Collections.nCopies(10_000, 1)))
                        .state())
                .isEqualTo("B");
        assertThatThrownBy(() -> orders.startWith(Map.of("items", Collections.nCopies(100_001, 1))))
                .hasMessageContaining("at most 100,000");
    }

    @Test
    void aRuleSeesThatChildrenAndUndosEnd() throws IOException {
        String rules =
                "rules: {undone: {never: '^ [^@Undoing]* @Canceled'}, lost: {never: '@Fulfilling .* @Canceled'}}\n";

        assertThat(findings(rules + ORDER)).singleElement().asString().contains("rule-violated", "'lost'");
    }

    @Test
    void aCounterexampleFailsAnUndo() throws IOException {
        String order = ORDER + "  - {from: Undoing, failed: true, to: Done}\n";
        String rules = "rules: {stuck: {forbid: {from: Undoing, to: Done}}}\n";

        assertThat(check(rules + order)).singleElement().asString().contains("failed:refund");
    }

    @Test
    void theBuilderGivesTheSameTable() throws IOException {
        var line = Workflows.load(folder.resolve("line.yaml")).compile();
        var yaml = Workflows.load(write("order", """
                states:
                  Charging: {task: {run: charge, attempts: 3, undo: {run: refund, attempts: 5}}}
                  Fulfilling: {children: {workflow: line, each: "[1, 2, 3]", key: item * 2, data: {quantity: item},
                      until: 2, failOn: Lost, onExit: abandon}}
                  Undoing: {compensate: true}
                  Done: {final: true, output: note}
                data: {note: {type: string, default: ""}}
                transitions:
                  - {from: Charging, done: true, to: Fulfilling}
                  - {from: Fulfilling, failed: true, to: Undoing}
                  - {from: [Fulfilling, Undoing], done: true, to: Done}
                """));
        var java = Workflows.define("order", String.class, String.class)
                .data("note", FieldType.string().orElse(""))
                .state(
                        "Charging",
                        state ->
                                state.task("charge", task -> task.attempts(3).undo("refund", undo -> undo.attempts(5))))
                .state(
                        "Fulfilling",
                        state -> state.children(
                                line,
                                children -> children.each("[1, 2, 3]")
                                        .key("item * 2")
                                        .data("quantity", "item")
                                        .until(2)
                                        .failOn("Lost")
                                        .abandonOnExit()))
                .state("Undoing", StateBuilder::compensate)
                .state("Done", state -> state.output("note"))
                .finals("Done")
                .from("Charging")
                .done()
                .to("Fulfilling")
                .from("Fulfilling")
                .failed()
                .to("Undoing")
                .from("Fulfilling", "Undoing")
                .done()
                .to("Done");

        assertThat(tableOf(java)).isEqualTo(tableOf(yaml));
    }

    private static Table tableOf(WorkflowDraft<String, String, Void> draft) {
        return CompiledWorkflow.of(draft.task("charge", attempt -> null)
                        .task("refund", attempt -> null)
                        .compile())
                .linked()
                .table();
    }

    @Test
    void aDataFieldCannotHideBehindTheItem() throws IOException {
        assertThat(findings(ORDER.replace("pin:", "item:")))
                .singleElement()
                .asString()
                .contains("'item' is both");
    }

    @Test
    void aTaskBeyondTheLimitOfUndosFailsAndTheOthersAreUndone() {
        AtomicInteger balance = new AtomicInteger();
        var instance = Workflows.parse("""
        states: {Charging: {task: {run: charge, undo: refund}}, Undoing: {compensate: true}, Over: {final: true}}
        transitions:
          - {from: Charging, done: true, to: Charging}
          - {from: Charging, failed: true, to: Undoing}
          - {from: Undoing, done: true, to: Over}
        """)
                .task("charge", attempt -> balance.incrementAndGet())
                .task("refund", attempt -> balance.decrementAndGet())
                .compile()
                .start();

        instance.advance();
        instance.advance();

        assertThat(instance.state()).isEqualTo("Over");
        assertThat(balance).hasValue(0);
    }

    @Test
    void aSyncParentRetriesTheParkedUndoOfAChildThatItHasReplaced() throws IOException {
        write(
                "line",
                "states: {A: {task: {run: pick, undo: putBack}}, B: , C: {final: true}}\ntransitions: [{from:"
                        + " A, done: true, to: B}, {from: B, on: ship, to: C}]");
        AtomicInteger undos = new AtomicInteger();
        var order = Workflows.load(
                        write("order", "states: {A: {children: line}}\ntransitions: {from: A, on: again, to: A}"))
                .task("pick", attempt -> null)
                .task("putBack", attempt -> 1 / undos.getAndIncrement())
                .compile()
                .start();
        order.fire("again");

        assertThat(order.retryParked()).isEqualTo(1);

        assertThat(undos).hasValue(2);
        assertThat(order.snapshot()).doesNotContain("parked");
    }
}
