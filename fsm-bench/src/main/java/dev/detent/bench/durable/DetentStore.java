package dev.detent.bench.durable;

import dev.detent.dsl.Workflows;
import dev.detent.jdbc.WorkflowStore;
import java.sql.SQLException;
import java.util.List;

/** The store, through each of the calls that are measured. */
record DetentStore(String name, boolean writes, boolean hasActions, Operations operations) implements DurableSubject {
    /** What is timed. */
    interface Operations {
        void run(WorkflowStore<String, String, Void> store, List<Event> events);
    }

    static final DetentStore BLOCKING = new DetentStore(
            "detent",
            true,
            false,
            (store, events) ->
                    events.forEach(event -> store.fire(event.id(), event.name()).orThrow()));

    /** Each step runs a Java action, and so locks its instance first. */
    static final DetentStore WITH_ACTION = new DetentStore("detent-action", true, true, BLOCKING.operations());

    static final DetentStore BATCHED = new DetentStore(
            "detent-batched",
            true,
            false,
            (store, events) -> events.stream()
                    .map(event -> store.async().send(event.id(), event.name()))
                    .toList()
                    .forEach(reply -> reply.join().orThrow()));

    /** A round of the workers that finds no timer due. */
    static final DetentStore POLL = new DetentStore(
            "detent-poll", false, false, (store, events) -> events.forEach(event -> store.runDueWork()));

    private static final String ORDER = """
            workflow: order
            states: [Created, Paid, Shipped]
            transitions:
              - {from: Created, on: pay, to: Paid}
              - {from: Paid, on: ship, to: Shipped}
              - {from: Shipped, on: reopen, to: Created}
            """;

    /** For polls, each order has a timer that is far off. */
    private static final String WITH_TIMER = ORDER + "  - {from: Created, after: 30d, to: Paid}";

    @Override
    public Running start(Scratch database, int orders) throws SQLException {
        var draft = hasActions
                ? Workflows.parse(ORDER.replace(", to:", ", do: note, to:")).action("note", call -> {})
                : Workflows.parse(writes ? ORDER : WITH_TIMER);
        WorkflowStore<String, String, Void> store = WorkflowStore.builder(draft.compile(), database.pool)
                .withoutWorkers()
                .build();
        store.start("0");
        database.multiply(
                "detent_instance", "workflow, version, revision, stamp, snapshot, entered, scheduled_for", orders);
        database.multiply("detent_work", "workflow, kind, item, name, version, last_snapshot, due_at", orders);
        if (writes) {
            database.multiply("detent_state", "workflow, state, entered_at", orders);
            database.multiply(
                    "detent_history", "workflow, revision, ordinal, stamp, happened_at, kind, detail", orders);
        }
        return new Running() {
            @Override
            public void run(List<Event> events) {
                operations.run(store, events);
            }

            @Override
            public boolean stopAndCheck(long done) throws SQLException {
                store.close();
                return database.number("SELECT count(*) FROM detent_history WHERE revision > 0") == (writes ? done : 0)
                        && database.number("SELECT count(*) FROM detent_work WHERE tries = 0") == (writes ? 0 : orders);
            }
        };
    }
}
