package dev.detent.bench.durable;

import dev.detent.PermanentFailureException;
import dev.detent.console.Console;
import dev.detent.console.ConsoleServer;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.WorkflowDatabase;
import dev.detent.jdbc.WorkflowStore;
import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * A console on PostgreSQL, opened as {@code fsm console --db} opens it. Of its requests, nine in ten have been
 * approved, one in 250 is parked, and the rest wait with a timer.
 */
final class ConsoleDatabase implements AutoCloseable {
    private static final String REQUEST = """
            workflow: request
            allow: unhandled-failure
            data: {approver: {type: string, index: true}}
            states: {Review: , Sending: {task: send}, Approved: {final: true}, Expired: {final: true}}
            transitions:
              - {from: Review, on: approve, to: Sending}
              - {from: Review, after: 30d, to: Expired}
              - {from: Sending, done: true, to: Approved}
            """;

    /** So many requests go through the store. The others are copies of their rows. */
    private static final int ORIGINALS = 250;

    private static final List<String> TABLES =
            List.of("detent_instance", "detent_state", "detent_value", "detent_work", "detent_history");

    final int instances;
    private final Scratch database = new Scratch(true);
    private final ConsoleServer server;

    ConsoleDatabase(int instances) throws IOException, SQLException {
        this.instances = instances;
        startOriginals();
        for (String table : TABLES) {
            database.execute("CREATE UNLOGGED TABLE copies AS SELECT t.* FROM " + table + " t");
            database.execute(
                    "INSERT INTO " + table + " SELECT copy.* FROM copies c, generate_series(2, " + instances / ORIGINALS
                            + ") n," + " jsonb_populate_record(c, jsonb_build_object('id', c.id || '-' || n)) copy");
            database.execute("DROP TABLE copies");
            database.execute("VACUUM ANALYZE " + table);
        }
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = Console.create()
                .withDatabase(WorkflowDatabase.at(database.url(), false))
                .withWrites()
                .serve(0);
    }

    private void startOriginals() {
        var workflow = Workflows.parse(REQUEST)
                .task("send", attempt -> {
                    if (attempt.id().equals("r1")) {
                        throw new PermanentFailureException("the mail server is down");
                    }
                    return null;
                })
                .compile();
        try (var store =
                WorkflowStore.builder(workflow, database.pool).withoutWorkers().build()) {
            for (int number = 0; number < ORIGINALS; number++) {
                store.startWith("r" + number, Map.of("approver", "user" + number / 10));
                if (number % 10 != 0) {
                    store.fire("r" + number, "approve");
                }
            }
            store.runDueWork();
        }
    }

    URI address() {
        return server.address();
    }

    @Override
    public void close() throws IOException, SQLException {
        server.close();
        database.close();
    }
}
