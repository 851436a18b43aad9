package dev.detent.bench.dispatch;

import static dev.detent.bench.dispatch.OrderEvent.CANCEL;
import static dev.detent.bench.dispatch.OrderEvent.DELIVER;
import static dev.detent.bench.dispatch.OrderEvent.PAY;
import static dev.detent.bench.dispatch.OrderEvent.REOPEN;
import static dev.detent.bench.dispatch.OrderEvent.SHIP;
import static dev.detent.bench.dispatch.OrderState.CANCELED;
import static dev.detent.bench.dispatch.OrderState.CREATED;
import static dev.detent.bench.dispatch.OrderState.DELIVERED;
import static dev.detent.bench.dispatch.OrderState.PAID;
import static dev.detent.bench.dispatch.OrderState.SHIPPED;

import dev.detent.bench.harness.Named;
import java.util.List;
import java.util.function.Consumer;

/** The workload: an order's life, with {@code reopen} so that it loops. Every action counts its transition. */
record OrderWorkflow(String name, List<OrderTransition> transitions) implements Named {
    /** Each {@code Order::count} below becomes a class of its own, as the actions of a real service are. */
    static OrderWorkflow withDistinctActions() {
        return new OrderWorkflow(
                "order-distinct",
                List.of(
                        new OrderTransition(CREATED, PAY, PAID, true, Order::count),
                        new OrderTransition(PAID, SHIP, SHIPPED, false, Order::count),
                        new OrderTransition(SHIPPED, DELIVER, DELIVERED, false, Order::count),
                        new OrderTransition(CREATED, CANCEL, CANCELED, false, Order::count),
                        new OrderTransition(PAID, CANCEL, CANCELED, false, Order::count),
                        new OrderTransition(DELIVERED, REOPEN, CREATED, false, Order::count),
                        new OrderTransition(CANCELED, REOPEN, CREATED, false, Order::count)));
    }

    /** One action serves all transitions, so the JIT compiler can inline it. */
    static OrderWorkflow withOneAction() {
        Consumer<Order> shared = Order::count;
        return new OrderWorkflow(
                "order",
                withDistinctActions().transitions().stream()
                        .map(transition -> transition.running(shared))
                        .toList());
    }
}
