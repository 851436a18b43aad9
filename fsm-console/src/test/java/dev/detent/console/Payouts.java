package dev.detent.console;

import dev.detent.Attempt;
import dev.detent.InstanceView;
import dev.detent.PermanentFailureException;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowDatabase;
import dev.detent.jdbc.WorkflowEngine;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A service with one workflow and its child on a database of its own. Its clock began two days ago, and stands still.
 */
final class Payouts implements AutoCloseable {
    static final String ACCOUNT = "DE89370400440532013000";

    static final String YAML = """
            workflow: payout
            allow: unhandled-failure
            data:
              seller: {type: string, index: true, default: north}
              account: {type: string, sensitive: true, index: true}
              amount: {type: int, min: 0, max: 1000, index: true, default: 10}
              note: {type: string, default: ""}
            events: {release: , hold: , audit: }
            states:
              Requested: {tags: waiting}
              Held: {tags: waiting}
              Auditing: {children: {workflow: audit}}
              Sending: {task: send}
              Paid: {final: true}
            transitions:
              - {from: Sending, on: hold, to: Held}
              - {from: [Requested, Held], on: release, if: amount <= 500, reason: it is over the limit,
                 emit: released, to: Sending}
              - {from: Requested, on: hold, to: Held}
              - {from: Requested, on: audit, to: Auditing}
              - {from: Auditing, done: true, to: Requested}
              - {from: Held, after: 30d, to: Requested}
              - {from: Sending, done: true, to: Paid}
            rules:
              released first: {never: "^[^release]* @Paid"}
            """;

    private static final String AUDIT =
            "{workflow: audit, states: {Open: , Closed: {final: true}}, transitions: {from: Open, on: close, to:"
                    + " Closed}}";

    final ManualClock clock =
            new ManualClock(Instant.now().minus(Duration.ofHours(50)).truncatedTo(ChronoUnit.SECONDS));
    final TestDatabase database;
    final WorkflowEngine engine;
    WorkflowStore<String, String, Void> store;

    /** The error with which the task fails, or null if it succeeds. */
    volatile String error;

    Payouts(TestDatabase.Kind kind) {
        database = new TestDatabase(kind);
        engine = WorkflowEngine.builder(database.pool()).withoutWorkers().build();
    }

    void deploy(String yaml) {
        if (store != null) {
            store.close();
        }
        store = engine.register(Workflows.parse(yaml)
                .clock(clock)
                .child(Workflows.parse(AUDIT).clock(clock).compile())
                .task("send", this::attempt)
                .task("charge", this::attempt)
                .compile());
    }

    private Object attempt(Attempt<Void> attempt) {
        if (error != null) {
            throw new PermanentFailureException(error);
        }
        return null;
    }

    void start(String id, Map<String, ?> data, String... events) {
        Map<String, Object> values = new HashMap<>(Map.of("account", ACCOUNT));
        values.putAll(data);
        store.startWith(id, values);
        Stream.of(events).forEach(event -> store.fire(id, event).orThrow());
        engine.runDueWork();
    }

    void start(String id, String... events) {
        start(id, Map.of(), events);
    }

    void park(String failure, String... ids) {
        error = failure;
        Stream.of(ids).forEach(id -> start(id, "release"));
        error = null;
    }

    InstanceView<String, Void> find(String id) {
        return store.find(id).orElseThrow();
    }

    /** Returns the operators' entries of the journal, each as its kind, its actor and its reason. */
    List<String> actionsOn(String id) {
        return store.queries().history(id, 100, null).items().stream()
                .filter(entry -> entry.actor().isPresent())
                .map(entry -> entry.kind() + " " + entry.actor().orElseThrow() + ": "
                        + entry.reason().orElseThrow())
                .toList();
    }

    Console console() {
        return Console.create().withDatabase(WorkflowDatabase.of(engine));
    }

    @Override
    public void close() {
        engine.close();
        database.close();
    }
}
