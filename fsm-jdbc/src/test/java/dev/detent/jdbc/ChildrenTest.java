package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Outcome;
import dev.detent.RestoreException;
import dev.detent.Task;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.RecordedStatements.Sent;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a database adds to the contract of children: rows, the journal, purging, versions and many workers. */
class ChildrenTest extends OnEngine {
    private static final String LINE = """
            workflow: line
            states: {Picking: {task: {run: pick, undo: putBack}}, Open: , Shipped: {final: true}}
            transitions: [{from: Picking, done: true, to: Open}, {from: Open, on: ship, to: Shipped}]
            """;

    private static final String QUICK_LINE = """
            workflow: line
            states: {Picking: {task: {run: pick}}, Shipped: {final: true}}
            transitions: [{from: Picking, done: true, to: Shipped}]
            """;

    private static final String PARENT = """
            workflow: order
            data: {skus: list}
            states: {Fulfilling: {children: {workflow: line, each: skus, key: item}}, Done: {final: true},
                Left: {final: true}}
            transitions: [{from: Fulfilling, done: true, to: Done}, {from: Fulfilling, on: leave, to: Left}]
            """;

    private Task<Void> putBack = attempt -> heard.add("put back");

    private Workflow<String, String, Void> line(String yaml) {
        var draft = Workflows.parse(yaml).clock(clock).metrics(registry).task("pick", attempt -> null);
        return (yaml.contains("putBack") ? draft.task("putBack", attempt -> putBack.run(attempt)) : draft).compile();
    }

    private WorkflowStore<String, String, Void> orders(String yaml, Workflow<String, String, Void> line) {
        return store(Workflows.parse(yaml).clock(clock).metrics(registry).child(line));
    }

    private static Map<String, ?> skus(int count) {
        return Map.of(
                "skus",
                IntStream.range(0, count).mapToObj("sku-%05d"::formatted).toList());
    }

    private static List<String> childrenOf(WorkflowStore<String, String, Void> orders, String id) {
        return List.copyOf(orders.find(id).orElseThrow().children().values());
    }

    private static List<String> journal(WorkflowStore<String, String, Void> store, String id) {
        return all(after -> store.queries().history(id, 100, after)).stream()
                .map(entry -> entry.kind() + " " + entry.trigger())
                .toList();
    }

    @Test
    void childrenExistFromTheirParentsCommitAndOneThatIsCanceledBeforeItsStartRunsNothing() {
        var line = line(LINE);
        var orders = orders(PARENT, line);
        orders.startWith("o", skus(1));
        String child = childrenOf(orders, "o").get(0);
        assertThat(orders.child(line).find(child).orElseThrow().parentId()).contains("o");

        orders.fire("o", "leave").orThrow();
        assertThat(orders.child(line).fire(child, "ship")).isInstanceOf(Outcome.Refused.class);
        orders.runDueWork();

        assertThat(orders.child(line).find(child).orElseThrow().isCanceled()).isTrue();
        assertThat(journal(orders.child(line), child)).containsExactly("CANCELED (cancel)");
        assertThat(database.rows("SELECT id FROM detent_work")).isEmpty();
    }

    @Test
    void aStepThatIsRolledBackLeavesNoChild() {
        var orders = orders(PARENT, line(LINE));
        rejectHistoryOf("o");

        assertThatThrownBy(() -> orders.startWith("o", skus(3))).isInstanceOf(StoreException.class);

        assertThat(database.rows("SELECT id FROM detent_instance UNION ALL SELECT id FROM detent_child"))
                .isEmpty();
    }

    @Test
    void theJournalTellsOfNoCancellationWhenAllChildrenHaveEnded() {
        var orders = orders(PARENT, line(QUICK_LINE));
        orders.startWith("o", skus(2));

        orders.runDueWork();

        assertThat(journal(orders, "o"))
                .endsWith("CHILDREN children 'line': 2 counted and 0 did not", "APPLIED done:line");
    }

    @Test
    void theJournalsShowChildrenCancellationsAndUndos() {
        var line = line(LINE);
        var orders = orders(PARENT, line);
        orders.startWith("o", skus(2));
        List<String> children = childrenOf(orders, "o");
        orders.runDueWork();
        orders.child(line).fire(children.get(0), "ship").orThrow();
        orders.runDueWork();

        orders.fire("o", "leave").orThrow();
        orders.runDueWork();

        assertThat(journal(orders, "o"))
                .containsExactly(
                        "STARTED (start)",
                        "CHILDREN children 'line': 2 started",
                        "APPLIED leave",
                        "CHILDREN children 'line': those that still run are canceled");
        assertThat(journal(orders.child(line), children.get(1)))
                .containsExactly(
                        "STARTED (start)",
                        "ATTEMPTED attempt 1 of 1 at 'pick' began",
                        "ATTEMPTED attempt 1 of 1 at 'pick' succeeded",
                        "APPLIED done:pick",
                        "CANCELED (cancel)",
                        "ATTEMPTED attempt 1 of 1 at 'putBack' succeeded");
        assertThat(orders.child(line).find(children.get(0)).orElseThrow().isCanceled())
                .isFalse();
    }

    @Test
    void purgingTakesAFamilyTogetherAndNeverBeforeItsUndosHaveRun() {
        var line = line(LINE);
        var orders = orders(PARENT, line);
        putBack = attempt -> {
            throw new IOException("down");
        };
        orders.startWith("o", skus(2));
        List<String> children = childrenOf(orders, "o");
        orders.runDueWork();
        orders.child(line).fire(children.get(0), "ship").orThrow();
        orders.runDueWork();
        clock.advance(Duration.ofDays(1));
        assertThat(orders.child(line).purge(Duration.ZERO))
                .as("a child that its parent waits for")
                .isZero();

        orders.fire("o", "leave").orThrow();
        orders.runDueWork();
        clock.advance(Duration.ofDays(1));
        orders.purge(Duration.ZERO);
        assertThat(orders.find("o")).isPresent();
        assertThat(orders.child(line).queries().parked(10, null).items())
                .singleElement()
                .asString()
                .contains("putBack", "down");

        putBack = attempt -> heard.add("put back");
        assertThat(orders.child(line).retryParked(children.get(1))).isEqualTo(1);
        orders.runDueWork();
        clock.advance(Duration.ofDays(1));
        orders.purge(Duration.ZERO);

        assertThat(heard).containsExactly("put back");
        assertThat(database.contents()).isEmpty();
        assertThat(database.rows("SELECT id FROM detent_child UNION ALL SELECT id FROM detent_child_group"))
                .isEmpty();
    }

    @Test
    void aChildThatIsRegisteredByItselfRunsInItsOwnVersion() {
        WorkflowEngine engine = open(engine().withoutWorkers());
        var orders = engine.register(
                Workflows.parse(PARENT).clock(clock).child(line(LINE)).compile());
        var lines = engine.register(line("version: 2\n"
                + LINE.replace("Shipped", "Sent")
                        .replace("Sent: {", "Sent: {was: Shipped, ")
                        .replace("on: ship", "on: send")));
        orders.startWith("o", skus(1));
        engine.runDueWork();

        lines.fire(childrenOf(orders, "o").get(0), "send").orThrow();
        engine.runDueWork();

        assertThat(state(orders, "o")).isEqualTo("Done");
    }

    @Test
    void aTaskWhoseStateIsLeftBeforeItsFirstAttemptIsNeitherRunNorUndone() {
        var store = store(Workflows.parse("""
                        workflow: order
                        states: {Charging: {task: {run: charge, undo: refund}}, Undoing: {compensate: true},
                            Canceled: {final: true}}
                        transitions: [{from: Charging, on: cancel, to: Undoing},
                            {from: Undoing, done: true, to: Canceled}]
                        """)
                .clock(clock)
                .task("charge", attempt -> heard.add("charge"))
                .task("refund", attempt -> heard.add("refund")));
        store.start("o");

        store.fire("o", "cancel").orThrow();
        store.runDueWork();

        assertThat(state(store, "o")).isEqualTo("Canceled");
        assertThat(heard).isEmpty();
    }

    @Test
    void sixteenWorkersFinishChildrenTogetherWithoutAFailureOrAWriteToTheParent() {
        var line = line(QUICK_LINE);
        var workflow = Workflows.parse(PARENT)
                .clock(clock)
                .metrics(registry)
                .child(line)
                .compile();
        List<WorkflowStore<String, String, Void>> nodes = Stream.generate(
                        () -> open(WorkflowStore.builder(workflow, database.pool())
                                .withoutWorkers()
                                .conflictRetries(0)
                                .parkAfter(1)
                                .concurrency(4)))
                .limit(4)
                .toList();
        nodes.get(0).startWith("o", skus(400));

        inThreads(nodes.size(), node -> {
            nodes.get(node).runDueWork();
            return node;
        });
        // An item whose row a rival's claim had locked was given back for a second.
        clock.advance(Duration.ofSeconds(1));
        nodes.get(0).runDueWork();

        assertThat(state(nodes.get(0), "o")).isEqualTo("Done");
        assertThat(nodes.get(0).find("o").orElseThrow().revision()).isEqualTo(2);
        assertThat(nodes.get(0).child(line).queries().counts()).containsEntry("Shipped", 400L);
        assertThat(database.rows("SELECT id, error FROM detent_work")).isEmpty();
        assertThat(counted("fsm.failures") + counted("fsm.conflicts")).isZero();
    }

    /** The property {@code detent.children} sets the larger number of children. */
    @Test
    void tenTimesTheChildrenWriteTenTimesTheBytes() {
        int many = Integer.getInteger("detent.children", 500);

        double few = bytesWrittenFor(many / 10);

        assertThat(bytesWrittenFor(many) / few).isBetween(8.0, 11.5);
    }

    /** Returns the characters of all the values that are sent in statements which write. */
    private long bytesWrittenFor(int children) {
        Queue<Sent> sent = new ConcurrentLinkedQueue<>();
        var orders = open(builder(
                        Workflows.parse(PARENT).clock(clock).child(line(QUICK_LINE)),
                        new RecordedStatements(sent).of(database.pool()))
                .withoutWorkers());
        String id = "%06d".formatted(children);
        sent.clear();
        orders.startWith(id, skus(children));
        orders.runDueWork();
        assertThat(state(orders, id)).isEqualTo("Done");
        long bytes = sent.stream()
                .filter(statement -> !statement.text().startsWith("SELECT"))
                .flatMap(statement -> statement.values().stream())
                .mapToLong(value -> String.valueOf(value).length())
                .sum();
        System.out.printf("%s: %d children write %d bytes%n", kind, children, bytes);
        return bytes;
    }

    @Test
    void aSnapshotWithChildrenElsewhereIsRefused() {
        var orders = orders(PARENT, line(LINE));
        orders.startWith("o", skus(1));

        assertThatThrownBy(() ->
                        orders.restore("copy", orders.find("o").orElseThrow().snapshot()))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining("whose children still run");
    }

    @Test
    void aCallDoesNotOvertakeChildrenThatHaveEnded() {
        var line = line(LINE);
        var orders = orders(PARENT, line);
        orders.startWith("o", skus(2));
        orders.runDueWork();
        childrenOf(orders, "o")
                .forEach(child -> orders.child(line).fire(child, "ship").orThrow());

        assertThat(orders.fire("o", "leave")).isInstanceOf(Outcome.Refused.class);

        assertThat(state(orders, "o")).isEqualTo("Done");
        orders.runDueWork();
        assertThat(database.rows("SELECT id FROM detent_work")).isEmpty();
    }

    @Test
    void childrenStillRunAfterTheirOwnRegistrationIsClosed() {
        WorkflowEngine engine = open(engine().withoutWorkers());
        var orders = engine.register(
                Workflows.parse(PARENT).clock(clock).child(line(QUICK_LINE)).compile());
        engine.register(line(QUICK_LINE)).close();

        orders.startWith("o", skus(1));
        engine.runDueWork();

        assertThat(state(orders, "o")).isEqualTo("Done");
    }

    @Test
    void aVersionWithoutChildrenPurgesThoseOfEarlierVersions() {
        var orders = orders(PARENT, line(QUICK_LINE));
        orders.startWith("o", skus(2));
        orders.runDueWork();
        orders.close();

        assertThat(store("workflow: order\nversion: 2\nstates: {Done: {final: true}}")
                        .purge(Duration.ZERO))
                .isEqualTo(1);

        assertThat(database.contents()).isEmpty();
    }
}
