package dev.detent.bench.dispatch;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The order's states, three levels deep. {@code OPEN} has the regions {@code PAYMENT} and {@code SHIPPING}; {@code
 * CLOSED} contains the two ends. {@code cancel} and {@code deliver} leave {@code OPEN}, and {@code reopen} leaves
 * {@code CLOSED}.
 */
enum NestedState {
    OPEN,
    PAYMENT,
    UNPAID,
    PAID,
    SHIPPING,
    PACKING,
    SHIPPED,
    CLOSED,
    DELIVERED,
    CANCELED;

    /** The flat state that some active states amount to. */
    static OrderState flatten(Collection<NestedState> active) {
        return Stream.of(DELIVERED, CANCELED, SHIPPED, PAID)
                .filter(active::contains)
                .findFirst()
                .map(state -> OrderState.valueOf(state.name()))
                .or(() ->
                        Optional.of(OrderState.CREATED).filter(created -> active.containsAll(List.of(UNPAID, PACKING))))
                .orElseThrow(() -> new IllegalStateException("no order is in " + active));
    }
}
