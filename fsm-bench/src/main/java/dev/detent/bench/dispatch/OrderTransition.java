package dev.detent.bench.dispatch;

import java.util.function.Consumer;

/** A transition of the order workflow. A guarded one is taken only if {@link Order#inStock()}. */
record OrderTransition(OrderState from, OrderEvent event, OrderState to, boolean guarded, Consumer<Order> action) {
    OrderTransition running(Consumer<Order> other) {
        return new OrderTransition(from, event, to, guarded, other);
    }
}
