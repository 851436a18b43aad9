package dev.detent.examples;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Takes a large purchase through reminders, an escalation and two approvals. The service stops and starts again in
 * between. All the rules are in {@code purchase-approval.yaml}, so no Java is bound to the workflow.
 */
final class PurchaseApproval {
    private static final String ID = "laptops";

    private record Line(String item, int quantity, BigDecimal price) {}

    private record Decision(String by) {}

    private final ManualClock clock = new ManualClock(Instant.parse("2026-12-23T10:00:00Z"));
    private final Workflow<String, String, Void> purchases = Workflows.loadResource("workflows/purchase-approval.yaml")
            .clock(clock)
            .compile();
    private final PrintStream out;

    private PurchaseApproval(PrintStream out) {
        this.out = out;
    }

    static void run(PrintStream out) throws IOException {
        Path database = Files.createTempFile("purchases", ".db");
        try {
            PurchaseApproval example = new PurchaseApproval(out);
            example.serve(database, example::submit);
            out.println("the service is down over the holidays");
            example.clock.advance(Duration.ofDays(8));
            example.serve(database, example::decide);
        } finally {
            Files.delete(database);
        }
    }

    /** Starts the service on a database, does the work, and stops the service. */
    private void serve(Path database, Consumer<WorkflowStore<String, String, Void>> work) {
        try (HikariDataSource pool = DurableOrders.pool("jdbc:sqlite:" + database);
                WorkflowStore<String, String, Void> store = WorkflowStore.builder(purchases, pool)
                        .outbox(message -> out.println("message: " + message.name() + " " + message.payload()))
                        .withoutWorkers()
                        .build()) {
            work.accept(store);
            store.runDueWork();
        }
    }

    private void submit(WorkflowStore<String, String, Void> store) {
        store.startWith(
                ID,
                Map.of(
                        "requester", "requester",
                        "approvers", List.of("requester", "buyer", "controller"),
                        "director", "director",
                        "neededBy", Instant.parse("2027-01-15T00:00:00Z"),
                        "lines", List.of(new Line("laptop", 4, new BigDecimal("1249.99")))));
        out.println(store.fire(ID, "submit"));
        List.of("requester", "director", "buyer", "buyer").forEach(person -> approve(store, person));
    }

    private void decide(WorkflowStore<String, String, Void> store) {
        store.runDueWork();
        out.println("options of the director: " + store.options(ID, new Decision("director")));
        approve(store, "director");
    }

    private void approve(WorkflowStore<String, String, Void> store, String person) {
        Outcome<String, String> outcome = store.fire(ID, "approve", new Decision(person));
        out.println(person + ": "
                + (outcome instanceof Outcome.Refused<String, String> refused ? refused.reason() : outcome));
    }
}
