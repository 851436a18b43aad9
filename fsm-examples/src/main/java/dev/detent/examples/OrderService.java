package dev.detent.examples;

import com.google.inject.Guice;
import com.google.inject.Inject;
import dev.detent.Outcome;
import dev.detent.async.AsyncRuntime;
import dev.detent.examples.Order.Event;
import dev.detent.examples.Order.Status;
import dev.detent.guice.WorkflowModule;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Many orders at once: YAML, Guice, the async runtime and Prometheus. */
final class OrderService {
    /** Keeps the memory that calls in flight take the same for any number of orders. */
    private static final int MAX_IN_FLIGHT = 10_000;

    private final AsyncRuntime<Status, Event, Order> orders;

    @Inject
    OrderService(AsyncRuntime<Status, Event, Order> orders) {
        this.orders = orders;
    }

    static void run(int count, PrintStream out) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        OrderService service = Guice.createInjector(
                        binder -> binder.bind(MeterRegistry.class).toInstance(registry),
                        WorkflowModule.fromResource("workflows/order.yaml", Status.class, Event.class, Order.class)
                                .using(Shop.class)
                                .timing(Timing.STEPS))
                .getInstance(OrderService.class);
        try (service.orders) {
            service.fulfilAll(count);
            out.print(registry.scrape());
        }
    }

    private void fulfilAll(int count) {
        Queue<CompletableFuture<?>> inFlight = new ArrayDeque<>();
        for (int done = 0; done < count; done++) {
            if (inFlight.size() == MAX_IN_FLIGHT) {
                inFlight.remove().join();
            }
            inFlight.add(fulfil(done + 1));
        }
        inFlight.forEach(CompletableFuture::join);
    }

    /** Sends an order's events without waiting: the runtime keeps them in order. */
    private CompletableFuture<Void> fulfil(int number) {
        String id = "order-" + number;
        List<CompletableFuture<?>> steps = new ArrayList<>();
        steps.add(orders.start(id));
        steps.add(orders.send(id, Event.PAY).thenApply(Outcome::orThrow));
        if (number % 10 == 0) {
            // A customer who clicks twice. This is refused, and shows in the scrape.
            steps.add(orders.send(id, Event.PAY));
        }
        steps.add(orders.send(id, Event.SHIP).thenApply(Outcome::orThrow));
        steps.add(orders.send(id, Event.DELIVER).thenApply(Outcome::orThrow));
        return CompletableFuture.allOf(steps.toArray(CompletableFuture<?>[]::new));
    }
}
