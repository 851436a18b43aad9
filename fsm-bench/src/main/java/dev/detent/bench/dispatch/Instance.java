package dev.detent.bench.dispatch;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** One running order in a subject's library. A JVM runs only one subject, so calls through this are inlined. */
record Instance(Consumer<OrderEvent> onEvent, Supplier<OrderState> current) {
    void fire(OrderEvent event) {
        onEvent.accept(event);
    }

    OrderState state() {
        return current.get();
    }
}
