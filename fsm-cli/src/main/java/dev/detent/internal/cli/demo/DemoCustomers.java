package dev.detent.internal.cli.demo;

import dev.detent.RestoreException;
import dev.detent.SendOptions;
import dev.detent.jdbc.WorkflowStore;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.function.IntConsumer;
import org.slf4j.LoggerFactory;

/** The people who start the demo's instances and send their events. The seed is fixed, so each demo is alike. */
final class DemoCustomers {
    static final Duration PAST = Duration.ofDays(12);
    static final String SOLD_OUT = "LAMP-9";

    private static final List<String> STAFF = List.of("sales-1", "sales-2", "support-1", "design-1");
    private static final List<String> PRODUCTS = List.of("DESK-1", "CHAIR-4", "SHELF-2");

    /** The demo stops taking customers at this number, so that one which is left running does not fill the disk. */
    private static final int MAX_CUSTOMERS = 5_000;

    private record Errand(Instant time, long serial, Runnable action) {}

    private final DemoService service;
    private final DemoClock clock;
    private final Random random = new Random(1);
    private final Queue<Errand> errands =
            new PriorityQueue<>(Comparator.comparing(Errand::time).thenComparingLong(Errand::serial));
    private final List<IntConsumer> kinds =
            List.of(this::order, this::saga, this::expense, this::payout, this::purchase, this::contract);
    private long serials;
    private int customers;

    DemoCustomers(DemoService service, DemoClock clock) {
        this.service = service;
        this.clock = clock;
    }

    /** Plays the past days, and leaves the clock at the present. */
    void liveThroughThePast(Runnable runDueWork) {
        Instant present = Instant.now();
        // Business grows, so most customers have come lately.
        for (int i = 120; i > 0; i--) {
            after(PAST.minus(PAST.multipliedBy((long) i * i).dividedBy(120 * 120)), this::come);
        }
        after(PAST.minusDays(2), service::upgradePayouts);
        while (errands.element().time().isBefore(present)) {
            clock.standAt(errands.element().time());
            errands.remove().action().run();
            runDueWork.run();
        }
        clock.followTheSystem();
        runDueWork.run();
        var waiting = service.expenses.queries().inState("Manager", 1, null).items();
        waiting.forEach(expense -> service.expenses
                .operator("audit", "the receipts are being looked into")
                .pause(expense.id()));
    }

    /** Has a customer come, and does the errands that are due. */
    void comeNow() {
        try {
            if (customers < MAX_CUSTOMERS) {
                kinds.get(random.nextInt(3)).accept(1_000 + customers++);
            }
            while (!errands.isEmpty() && errands.element().time().isBefore(clock.instant())) {
                errands.remove().action().run();
            }
        } catch (RuntimeException failure) {
            LoggerFactory.getLogger(Demo.class)
                    .debug("an errand has failed, as it may once an operator has stepped in", failure);
        }
    }

    private void come() {
        int number = customers++;
        kinds.get(List.of(0, 3, 1, 2, 0, 3, 1, 4, 2, 5).get(number % 10)).accept(1_000 + number + number / 10);
    }

    private void after(Duration wait, Runnable action) {
        errands.add(new Errand(clock.instant().plus(wait), serials++, action));
    }

    /** Sends events one after another, each up to so many hours after the last. */
    private void send(
            WorkflowStore<String, String, Void> store, String id, int hours, String actor, List<String> events) {
        if (!events.isEmpty()) {
            after(Duration.ofMinutes(1 + random.nextInt(hours * 60)), () -> {
                try {
                    store.fire(
                            id,
                            events.get(0),
                            Map.of("by", actor),
                            SendOptions.none().withActor(actor));
                    send(store, id, hours, actor, events.subList(1, events.size()));
                } catch (RestoreException stranded) {
                    LoggerFactory.getLogger(Demo.class).debug("{} waits for an operator", id, stranded);
                }
            });
        }
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void order(int number) {
        String id = "order-" + number;
        service.orders.start(id);
        List<String> whole = List.of("pay", "ship", "deliver");
        send(
                service.orders,
                id,
                20,
                "shop",
                oneOf(List.of(whole, whole, whole, List.of("pay"), List.of("pay", "cancel"))));
    }

    private void saga(int number) {
        String second = random.nextInt(5) < 2 ? SOLD_OUT : "CABLE-3";
        service.sagas.startWith(
                "basket-" + number,
                Map.of(
                        "lines",
                        List.of(
                                Map.of("sku", oneOf(PRODUCTS), "quantity", 1 + random.nextInt(3)),
                                Map.of("sku", second, "quantity", 1))));
    }

    private void expense(int number) {
        String id = "expense-" + number;
        service.expenses.startWith(
                id, Map.of("amount", BigDecimal.valueOf(2_000 + random.nextInt(160_000), 2), "author", oneOf(STAFF)));
        List<String> whole = List.of("submit", "checkReceipts", "approve");
        send(
                service.expenses,
                id,
                16,
                "finance",
                oneOf(List.of(whole, whole, List.of("submit"), List.of("submit", "reject"))));
    }

    private void payout(int number) {
        String id = "payout-" + number;
        String account = (random.nextInt(6) == 0 ? "" : "DE89") + (370_400_440_532_013_000L + number);
        service.payouts()
                .startWith(
                        id,
                        Map.of(
                                "seller",
                                "seller-" + (1 + random.nextInt(6)),
                                "account",
                                account,
                                "amount",
                                BigDecimal.valueOf(1_000 + random.nextInt(300_000), 2)));
        after(
                Duration.ofMinutes(5 + random.nextInt(60)),
                () -> service.payouts().fire(id, random.nextInt(5) == 0 ? "hold" : "release"));
    }

    private void purchase(int number) {
        String id = "purchase-" + number;
        service.purchases.startWith(
                id,
                Map.of(
                        "requester", oneOf(STAFF),
                        "approvers", List.of("lead-1", "lead-2"),
                        "director", "director",
                        "neededBy", clock.instant().plus(Duration.ofDays(30)),
                        "lines", List.of(Map.of("item", "monitor", "quantity", 2 + random.nextInt(20), "price", 280))));
        send(service.purchases, id, 10, "lead-1", oneOf(List.of(List.of("submit"), List.of("submit", "approve"))));
    }

    private void contract(int number) {
        String id = "contract-" + number;
        service.contracts.startWith(id, Map.of("reviewers", List.of("legal", "finance", "security")));
        service.contracts
                .find(id)
                .orElseThrow()
                .children()
                .forEach((reviewer, review) -> send(
                        service.reviews,
                        review,
                        40,
                        reviewer,
                        List.of(oneOf(List.of("approve", "approve", "reject")))));
    }
}
