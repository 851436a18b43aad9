package dev.detent.internal.cli.demo;

import dev.detent.PermanentFailureException;
import dev.detent.Workflow;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.Message;
import dev.detent.jdbc.WorkflowEngine;
import dev.detent.jdbc.WorkflowStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The demo's workflows, and the tasks behind them. Its partners have had outages in the last hours, which are over once
 * the demo runs in real time, so a retry then succeeds. A payout with a malformed account needs its data changed first.
 */
final class DemoService {
    private static final Pattern ACCOUNT = Pattern.compile("[A-Z]{2}\\d{2}[A-Z0-9]{11,30}");

    final WorkflowStore<String, String, Void> orders;
    final WorkflowStore<String, String, Void> sagas;
    final WorkflowStore<String, String, Void> expenses;
    final WorkflowStore<String, String, Void> purchases;
    final WorkflowStore<String, String, Void> contracts;
    final WorkflowStore<String, String, Void> reviews;

    private final WorkflowEngine engine;
    private final Path folder;
    private final DemoClock clock;
    private WorkflowStore<String, String, Void> payouts;

    DemoService(WorkflowEngine engine, Path folder, DemoClock clock) {
        this.engine = engine;
        this.folder = folder;
        this.clock = clock;
        clock.standAt(Instant.now().minus(DemoCustomers.PAST));
        orders = register(load("order")
                .guard("inStock", call -> !call.id().endsWith("7"))
                .action("capturePayment", call -> {})
                .action("refund", call -> {}));
        sagas = register(saga());
        expenses = register(load("expense").task("transfer", attempt -> null));
        purchases = register(load("purchase-approval"));
        Workflow<String, String, Void> approval = load("contract-approval").compile();
        contracts = engine.register(approval);
        reviews = contracts.child(approval.child("contract-review"));
        payouts = register(payout(Workflows.loadResource("dev/detent/internal/cli/demo/payout-1.yaml")
                .clock(clock)));
    }

    WorkflowStore<String, String, Void> payouts() {
        return payouts;
    }

    /** Deploys the second version of the payouts, which has dropped a state that some instances are in. */
    void upgradePayouts() {
        payouts.close();
        payouts = register(payout(load("payout")));
    }

    private WorkflowDraft<String, String, Void> load(String name) {
        return Workflows.load(folder.resolve(name + ".yaml")).clock(clock);
    }

    private WorkflowStore<String, String, Void> register(WorkflowDraft<String, String, Void> draft) {
        return engine.register(draft.compile(), settings -> settings.outbox(this::deliver));
    }

    /** The mail relay refuses escalations for as long as the demo has no retry of the instance in its journal. */
    private void deliver(Message message) throws IOException {
        if (message.name().equals("escalated")
                && purchases.queries().history(message.id(), 100, null).items().stream()
                        .noneMatch(entry -> entry.kind() == HistoryEntry.Kind.RETRIED)) {
            throw new IOException("the mail relay answered 452: the mailbox is full");
        }
    }

    private WorkflowDraft<String, String, Void> saga() {
        return load("order-saga")
                .task("charge", attempt -> Map.of("receipt", "R-" + attempt.id()))
                .task(
                        "refund",
                        attempt -> failDuring(
                                Duration.ofDays(4), "the payment provider answered 503 for request " + attempt.key()))
                .task("reserve", attempt -> {
                    if (String.valueOf(attempt.data().get("lines")).contains(DemoCustomers.SOLD_OUT)) {
                        throw new PermanentFailureException(DemoCustomers.SOLD_OUT + " is sold out");
                    }
                    return null;
                })
                .task("release", attempt -> null)
                .task("pick", attempt -> null)
                .task("putBack", attempt -> null)
                .task("pack", attempt -> Map.of("parcel", "P-" + attempt.id()));
    }

    private WorkflowDraft<String, String, Void> payout(WorkflowDraft<String, String, Void> draft) {
        return draft.task("send", attempt -> {
            String account = String.valueOf(attempt.data().get("account"));
            if (!ACCOUNT.matcher(account).matches()) {
                throw new PermanentFailureException(
                        "the bank does not know the account " + account + "; it must be an IBAN");
            }
            return failDuring(Duration.ofHours(20), "the bank's gateway is closed for maintenance");
        });
    }

    private @Nullable Object failDuring(Duration outage, String error) {
        if (clock.standsWithin(outage)) {
            throw new PermanentFailureException(error);
        }
        return null;
    }
}
