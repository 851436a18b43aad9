package dev.detent.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.InstanceView;
import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A database of schema 1 opens whole, and its instances finish correctly. The files in {@code schema-1} never change.
 *
 * <p>A program that ran against the jars of commit 88c10b2, on a manual clock, took each order to the situation that
 * its id names. {@code postgresql.sql} is the output of {@code pg_dump --inserts}, without its settings and its
 * schema's name. The text files are what the public API of that commit then showed under version 2, alike on both
 * databases.
 *
 * <ul>
 *   <li>The {@code -claimed} orders have work that a node was running when its JVM halted. The lease has 20 s left.
 *   <li>The {@code -parked} orders have work that failed three times. Four messages wait behind the parked one.
 *   <li>{@code result-stored} has a task that succeeded, and a {@code done} step that failed once.
 *   <li>{@code task-left} was canceled before its first attempt, and {@code task-failed} failed permanently.
 *   <li>{@code timer-fired} has used up one of its two timers. {@code imported} was restored from a snapshot.
 *   <li>{@code keys} has idempotency keys of applied, deferred and refused events, and still defers {@code ship}.
 *   <li>Version 2 wrote {@code timer-waiting}, and the last revisions of {@code held-upgraded} and of the order whose
 * id is not ASCII. That order has undelivered messages of both versions.
 * </ul>
 */
class ReleasedDatabaseTest extends OnReleasedDatabases {
    private static final Path FIXTURES = Path.of("src/test/resources/schema-1");
    private static final Instant WRITTEN_AT = Instant.parse("2000-01-04T00:30:10Z");
    private static final Map<String, Map<String, Object>> PAYLOADS =
            Map.of("pay", Map.of("amount", new BigDecimal("20.00")), "ship", Map.of("carrier", "UPS"));

    /** For each id: the events that it still needs, and then its final state, total, receipt, carrier and reminders. */
    private static final List<List<String>> ENDS =
            """
            deferred        | pay pick box          | Shipped  | 21.250 | new-1  | ヤマト "運輸"             | 1
            expired         |                       | Expired  | 0      |        |                      | 1
            held            | release box ship      | Shipped  | 12.50  | reçu-1 | UPS                  | 0
            held-upgraded   | restart pick box ship | Shipped  | 12.50  | reçu-1 | UPS                  | 0
            imported        | box ship              | Shipped  | 12.50  | reçu-1 | UPS                  | 0
            keys            | pick box              | Shipped  | 12.50  | reçu-1 | Österreichische Post | 0
            message-claimed |                       | Expired  | 0      |        |                      | 1
            message-parked  |                       | Expired  | 0      |        |                      | 1
            parallel        | box ship              | Shipped  | 12.50  | reçu-1 | UPS                  | 0
            result-stored   | pick box ship         | Shipped  | 12.50  | reçu-1 | UPS                  | 0
            shipped         |                       | Shipped  | 12.50  | reçu-1 | DHL                  | 0
            task-claimed    | pick box ship         | Shipped  | 12.50  | new-1  | UPS                  | 0
            task-failed     | cancel                | Canceled | 12.50  |        |                      | 0
            task-left       |                       | Canceled | 12.50  |        |                      | 0
            task-retry      | pick box ship         | Shipped  | 12.50  | new-2  | UPS                  | 0
            task-waiting    | pick box ship         | Shipped  | 12.50  | new-1  | UPS                  | 0
            timer-claimed   |                       | Expired  | 0      |        |                      | 1
            timer-fired     |                       | Expired  | 0      |        |                      | 1
            timer-overdue   |                       | Expired  | 0      |        |                      | 1
            timer-parked    |                       | Expired  | 0      |        |                      | 1
            timer-waiting   |                       | Expired  | 0      |        |                      | 1
            注文-é🙂           |                       | Expired  | 0      |        |                      | 1
            """.lines().map(line -> cells(line)).toList();

    private static final List<String> IDS = ENDS.stream().map(end -> end.get(0)).toList();

    private final List<Message> delivered = new CopyOnWriteArrayList<>();

    /** The id, the key and the number of each attempt that succeeded. */
    private final List<String> attempts = new CopyOnWriteArrayList<>();

    /** The keys with which {@code task-failed} was tried again, if it was. */
    private final Set<String> refusedKeys = ConcurrentHashMap.newKeySet();

    @BeforeEach
    void loadDatabase() throws IOException {
        clock.advance(Duration.between(clock.instant(), WRITTEN_AT));
        if (kind == TestDatabase.Kind.SQLITE) {
            Files.copy(FIXTURES.resolve("sqlite.db"), database.file());
        } else {
            database.execute(Files.readString(FIXTURES.resolve("postgresql.sql")));
        }
    }

    private Workflow<String, String, Void> version(int version) {
        return Workflows.load(FIXTURES.resolve("order-" + version + ".yaml"))
                .clock(clock)
                .action("expire", call -> {})
                .action("book", call -> {})
                .task("charge", attempt -> {
                    if (attempt.id().equals("task-failed")) {
                        refusedKeys.add(attempt.key());
                        throw new PermanentFailureException("the card is still refused");
                    }
                    attempts.add(row(attempt.id(), attempt.key(), attempt.number()));
                    return Map.of("receipt", "new-" + attempt.number());
                })
                .compile();
    }

    private WorkflowStore<String, String, Void> storeOf(Workflow<String, String, Void> orders) {
        return open(
                WorkflowStore.builder(orders, database.pool()).withoutWorkers().outbox(delivered::add));
    }

    /** Runs all the work that was pending, once the dead node's lease and the retry's backoff have ended. */
    private void runPendingWork(WorkflowStore<String, String, Void> store) {
        store.retryParked("timer-parked");
        store.retryParked("message-parked");
        clock.advance(Duration.ofHours(2));
        store.runDueWork();
    }

    private static List<String> history(WorkflowStore<String, String, Void> store) {
        List<String> rows = new ArrayList<>();
        for (String id : IDS) {
            for (HistoryEntry entry : all(after -> store.queries().history(id, 4, after))) {
                String cause = row(
                        entry.kind(),
                        entry.trigger(),
                        entry.event().orElse("-"),
                        entry.key().orElse("-"));
                rows.add(row(id, entry.revision(), entry.at(), cause, entry.states(), entry.emitted()));
            }
        }
        return rows;
    }

    @Test
    void everyInstanceHasItsStatesDataAndDeadline() throws IOException {
        var store = storeOf(version(2));

        assertThat(IDS)
                .map(id -> row(id, describe(store.find(id).orElseThrow())))
                .containsExactlyElementsOf(lines("instances.txt"));
    }

    @Test
    void queriesFindEveryInstanceInEachOfItsStatesSinceTheTimeOfEntry() throws IOException {
        var store = storeOf(version(2));
        List<String> found = new ArrayList<>();
        Map<String, Integer> versions = new HashMap<>();

        for (String state : store.queries().counts().keySet()) {
            for (StoredInstance order : all(after -> store.queries().inState(state, 4, after))) {
                found.add(row(state, order.id(), order.enteredAt()));
                versions.put(order.id(), order.version());
            }
        }

        assertThat(found).containsExactlyInAnyOrderElementsOf(lines("states.txt"));
        assertThat(versions).containsOnlyKeys(IDS);
        assertThat(IDS.stream().filter(id -> versions.get(id) == 2))
                .containsExactly("held-upgraded", "timer-waiting", "注文-é🙂");
    }

    @Test
    void theHistoryHasEveryRevision() throws IOException {
        assertThat(history(storeOf(version(2)))).containsExactlyElementsOf(lines("history.txt"));
    }

    @Test
    void parkedWorkIsListedWithItsError() {
        var store = storeOf(version(2));

        assertThat(all(after -> store.queries().parked(10, after)))
                .filteredOn(work -> work.id().endsWith("-parked"))
                .allMatch(work -> work.parkedAt().equals(Instant.parse("2000-01-04T00:00:20Z")))
                .map(work -> row(work.id(), work.kind(), work.name(), work.tries(), work.error()))
                .satisfiesExactly(
                        work -> assertThat(work)
                                .startsWith("message-parked | MESSAGE | indexed | 3")
                                .endsWith("the bus is down"),
                        work -> assertThat(work)
                                .startsWith("timer-parked | TIMER | after 1d | 3")
                                .endsWith("the archive is down"));
    }

    @Test
    void aRepeatedKeyGetsItsFirstOutcomeAndChangesNothing() throws IOException {
        var store = storeOf(version(2));

        assertThat(store.fireOnce("keys", "note", "write", Map.of("text", "fragile"))
                        .orThrow()
                        .emitted())
                .containsExactly("noted", "indexed");
        assertThat(store.fireOnce("keys", "clé-鍵", "pay", Map.of("amount", new BigDecimal("12.50")))
                        .toMap())
                .containsAllEntriesOf(Map.of("outcome", "applied", "from", "New", "to", "Charging"));
        assertThat(store.fireOnce("keys", "later", "ship", Map.of("carrier", "Österreichische Post"))
                        .toMap())
                .containsAllEntriesOf(Map.of("outcome", "deferred", "states", List.of("New")));
        assertThat(store.fireOnce("keys", "zero", "pay", Map.of("amount", 0)).toMap())
                .containsAllEntriesOf(Map.of("why", "guard", "state", "New", "reason", "nothing to pay"));
        // The order would take this event today.
        assertThat(store.fireOnce("keys", "early", "pick", Map.of("by", "Zoë")).toMap())
                .containsAllEntriesOf(Map.of("why", "not-allowed", "state", "New"));
        // The key of a bad payload need not stay used, but the event is refused either way.
        assertThat(store.fireOnce("keys", "malformed", "pay", Map.of("amount", "much")))
                .isInstanceOf(Outcome.Refused.class);
        assertThat(store.fireOnce("shipped", "last", "ship", Map.of("carrier", "DHL"))
                        .toMap())
                .containsAllEntriesOf(Map.of("outcome", "applied", "from", "Ready", "to", "Shipped"));

        assertThat(List.of("keys", "shipped"))
                .map(id -> row(id, describe(store.find(id).orElseThrow())))
                .isSubsetOf(lines("instances.txt"));
    }

    @Test
    void eachPendingMessageIsDeliveredOnceInOrderWithTheSnapshotOfItsRevision() throws IOException {
        var orders = version(2);
        var store = storeOf(orders);
        Map<String, Long> stored = new HashMap<>();
        IDS.forEach(id -> stored.put(id, store.find(id).orElseThrow().revision()));

        runPendingWork(store);

        // The sort is stable, so the messages of one id stay in the order of their delivery.
        List<Message> byId =
                delivered.stream().sorted(Comparator.comparing(Message::id)).toList();
        assertThat(byId)
                .filteredOn(message -> message.revision() <= stored.get(message.id()))
                .map(message -> row(
                        message.id(),
                        message.revision(),
                        message.position(),
                        message.name(),
                        describe(orders.restore(message.snapshot()))))
                .containsExactlyElementsOf(lines("messages.txt"));
        assertThat(byId)
                .filteredOn(message -> message.id().equals("message-parked"))
                .map(Message::revision)
                .containsExactly(2L, 3L, 3L, 4L, 4L, 5L);
    }

    @Test
    void workRunsWhenItIsDueAndNotBefore() {
        var store = storeOf(version(2));

        store.runDueWork();
        assertThat(List.of("timer-overdue", "timer-fired", "result-stored", "task-waiting", "task-retry"))
                .map(id -> state(store, id))
                .containsExactly("Expired", "New", "Fulfilling", "Fulfilling", "Charging");

        clock.advance(Duration.ofSeconds(21));
        store.runDueWork();
        assertThat(List.of("timer-claimed", "task-claimed", "task-retry"))
                .map(id -> state(store, id))
                .containsExactly("Expired", "Fulfilling", "Charging");
        assertThat(delivered)
                .filteredOn(message -> message.id().equals("message-claimed"))
                .hasSize(2);
    }

    @Test
    void everyInstanceFinishesWithItsStoredTaskKey() throws IOException {
        var store = storeOf(version(2));
        Map<String, Map<String, Object>> before = new HashMap<>();
        IDS.forEach(id -> before.put(id, store.find(id).orElseThrow().data()));

        runPendingWork(store);
        // The state of task-left was left before any node claimed its task, so that task is not run.
        assertThat(attempts)
                .containsExactlyInAnyOrder(
                        "task-claimed | f1aa034d-22a6-32d7-8a89-57d7860d7302 | 1",
                        "task-retry | 22d068a5-b2fc-3ad8-a2cd-056ff66bd4aa | 2",
                        "task-waiting | 37add21d-5fec-3a1f-9cd0-1abb497352b2 | 1");
        for (List<String> end : ENDS) {
            for (String event : eventsOf(end)) {
                store.fire(end.get(0), event, PAYLOADS.get(event)).orThrow();
                store.runDueWork();
            }
        }
        clock.advance(Duration.ofDays(3));
        store.runDueWork();

        ENDS.forEach(end -> assertEnded(end, store.find(end.get(0)).orElseThrow(), before.get(end.get(0))));
        assertThat(refusedKeys).isSubsetOf("8c63af11-a7d4-3efd-bc5d-c33cd541e2bc");
        assertThat(delivered)
                .filteredOn(message -> message.name().equals("closed"))
                .map(Message::id)
                .containsExactlyInAnyOrderElementsOf(IDS.stream()
                        .filter(id -> !List.of("expired", "shipped").contains(id))
                        .toList());
        assertThat(history(store)).containsSubsequence(lines("history.txt"));
        assertThat(store.purge(Duration.ZERO)).isEqualTo(IDS.size());
    }

    @Test
    void theOlderVersionOpensTheDatabaseAndServesItsOwnInstances() {
        var store = storeOf(version(1));

        runPendingWork(store);

        assertThat(List.of("held", "timer-parked", "timer-claimed", "task-retry"))
                .map(id -> state(store, id))
                .containsExactly("Held", "Expired", "Expired", "Fulfilling");
        assertThat(store.fire("held", "release").states()).containsExactly("Boxing", "Unbilled");
    }

    private static List<String> lines(String file) throws IOException {
        return Files.readAllLines(FIXTURES.resolve(file));
    }

    private static List<String> cells(String line) {
        return Stream.of(line.split("\\|")).map(String::strip).toList();
    }

    private static String row(Object... cells) {
        return Stream.of(cells).map(String::valueOf).collect(joining(" | "));
    }

    /** Describes an instance as the files that the release wrote do. */
    private static String describe(InstanceView<String, Void> instance) {
        String deadline = instance.nextDeadline().map(Instant::toString).orElse("-");
        return row(instance.revision(), instance.states(), deadline, new TreeMap<>(instance.data()));
    }

    /** Returns the events of a line of {@link #ENDS}. */
    private static List<String> eventsOf(List<String> end) {
        return end.get(1).isEmpty() ? List.of() : List.of(end.get(1).split(" "));
    }

    /** Asserts that the instance is as its line of {@link #ENDS} says, and has kept the rest of its data. */
    private static void assertEnded(List<String> end, InstanceView<String, Void> instance, Map<String, Object> before) {
        Map<String, Object> expected = new TreeMap<>(before);
        expected.put("total", new BigDecimal(end.get(3)));
        expected.put("receipt", end.get(4));
        expected.put("carrier", end.get(5));
        expected.put("reminders", Long.valueOf(end.get(6)));
        expected.put("gift", end.get(0).equals("deferred"));
        assertThat(instance.states()).as(end.get(0)).containsExactly(end.get(2));
        assertThat(instance.isDone()).as(end.get(0)).isTrue();
        assertThat(instance.data()).as(end.get(0)).isEqualTo(expected);
    }
}
