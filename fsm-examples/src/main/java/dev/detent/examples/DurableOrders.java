package dev.detent.examples;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.async.UndeliveredException;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.DurableRuntime;
import dev.detent.jdbc.WorkflowStore;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/**
 * Takes orders through {@code workflows/order.yaml} in a database. Kill it at any moment and run it again: it makes the
 * same calls with the same idempotency keys, so those that were committed run nothing, and the rest are finished.
 */
final class DurableOrders {
    static final String DEFAULT_URL = "jdbc:sqlite:orders.db";

    private static final List<String> EVENTS = List.of("pay", "ship", "deliver");

    /** Orders under way together. Their steps share commits. */
    private static final int AT_ONCE = 500;

    private DurableOrders() {}

    static void run(int count, String url, PrintStream out) {
        AtomicInteger payments = new AtomicInteger();
        Workflow<String, String, Void> orders = Workflows.loadResource("workflows/order.yaml")
                .guard("inStock", call -> true)
                .action("capturePayment", call -> payments.incrementAndGet())
                .action("refund", call -> payments.decrementAndGet())
                .compile();
        try (HikariDataSource pool = pool(url);
                WorkflowStore<String, String, Void> store =
                        WorkflowStore.builder(orders, pool).build()) {
            for (long first = 1; first <= count; first += AT_ONCE) {
                LongStream.rangeClosed(first, Math.min(count, first + AT_ONCE - 1))
                        .mapToObj(number -> fulfil(store.async(), "order-" + number))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
            out.println("paid in this run: " + payments);
            out.println("delivered: " + store.queries().counts().getOrDefault("Delivered", 0L));
        }
    }

    private static CompletableFuture<?> fulfil(DurableRuntime<String, String, Void> runtime, String id) {
        CompletableFuture<?> order = runtime.start(id)
                .exceptionallyCompose(failure -> wasStarted(failure) ? completedFuture(null) : failedFuture(failure));
        for (String event : EVENTS) {
            order = order.thenCompose(before -> runtime.sendOnce(id, id + "/" + event, event))
                    .thenApply(Outcome::orThrow);
        }
        return order;
    }

    private static boolean wasStarted(Throwable failure) {
        return failure instanceof UndeliveredException undelivered
                && undelivered.why() == UndeliveredException.Why.ID_IN_USE;
    }

    static HikariDataSource pool(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(4);
        if (url.startsWith("jdbc:sqlite:")) {
            pool.addDataSourceProperty("synchronous", "FULL");
            pool.addDataSourceProperty("busy_timeout", "30000");
        }
        return pool;
    }
}
