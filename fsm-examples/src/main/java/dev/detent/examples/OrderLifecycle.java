package dev.detent.examples;

import static dev.detent.examples.Order.Event.CANCEL;
import static dev.detent.examples.Order.Event.DELIVER;
import static dev.detent.examples.Order.Event.PAY;
import static dev.detent.examples.Order.Event.SHIP;
import static dev.detent.examples.Order.Status.CANCELED;
import static dev.detent.examples.Order.Status.CREATED;
import static dev.detent.examples.Order.Status.DELIVERED;
import static dev.detent.examples.Order.Status.PAID;
import static dev.detent.examples.Order.Status.SHIPPED;

import dev.detent.Instance;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.examples.Order.Event;
import dev.detent.examples.Order.Status;
import java.io.PrintStream;
import java.util.List;

/**
 * An order whose state lives in the service's own entity, in fluent Java. It is the twin of {@code
 * workflows/order.yaml}.
 */
final class OrderLifecycle {
    // spotless:off
    static final Workflow<Status, Event, Order> WORKFLOW = Workflows
            .define("order", Status.class, Event.class, Order.class)
            .initial(CREATED).finals(DELIVERED, CANCELED)
            .from(CREATED).on(PAY).when("inStock", call -> call.context().inStock()).reason("out of stock")
                    .run("capturePayment", call -> call.context().setCharged(true)).to(PAID)
            .from(PAID).on(SHIP).to(SHIPPED)
            .from(SHIPPED).on(DELIVER).to(DELIVERED)
            .from(CREATED).on(CANCEL).to(CANCELED)
            .from(PAID).on(CANCEL).run("refund", call -> call.context().setCharged(false)).to(CANCELED)
            .compile();
    // spotless:on

    private OrderLifecycle() {}

    /** What a request handler does: resume from the stored status, take one event, store the status. */
    static Outcome<Status, Event> handle(Order order, Event event) {
        Instance<Status, Event, Order> instance = WORKFLOW.resume(order.status(), order);
        Outcome<Status, Event> outcome = instance.fire(event);
        order.setStatus(instance.state());
        return outcome;
    }

    static void run(PrintStream out) {
        Order order = new Order(true);
        for (Event event : List.of(PAY, SHIP, CANCEL, DELIVER)) {
            out.println(handle(order, event));
        }
        out.println(handle(new Order(false), PAY));
    }
}
