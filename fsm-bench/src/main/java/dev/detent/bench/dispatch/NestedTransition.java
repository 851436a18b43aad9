package dev.detent.bench.dispatch;

import java.util.List;
import java.util.function.Consumer;

/** A transition of the workload {@code nested}. Each has an action of its own, as in {@code order-distinct}. */
record NestedTransition(NestedState from, OrderEvent event, NestedState to, boolean guarded, Consumer<Order> action) {
    static final List<NestedTransition> ALL = List.of(
            new NestedTransition(NestedState.UNPAID, OrderEvent.PAY, NestedState.PAID, true, Order::count),
            new NestedTransition(NestedState.PACKING, OrderEvent.SHIP, NestedState.SHIPPED, false, Order::count),
            new NestedTransition(NestedState.OPEN, OrderEvent.DELIVER, NestedState.DELIVERED, false, Order::count),
            new NestedTransition(NestedState.OPEN, OrderEvent.CANCEL, NestedState.CANCELED, false, Order::count),
            new NestedTransition(NestedState.CLOSED, OrderEvent.REOPEN, NestedState.OPEN, false, Order::count));
}
