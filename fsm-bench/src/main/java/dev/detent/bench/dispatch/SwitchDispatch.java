package dev.detent.bench.dispatch;

import static dev.detent.bench.dispatch.OrderState.CANCELED;
import static dev.detent.bench.dispatch.OrderState.CREATED;
import static dev.detent.bench.dispatch.OrderState.DELIVERED;
import static dev.detent.bench.dispatch.OrderState.PAID;
import static dev.detent.bench.dispatch.OrderState.SHIPPED;

/** The workflow written by hand: the limit for any library. Its actions are inline, so the workloads are alike. */
final class SwitchDispatch implements DispatchSubject {
    @Override
    public String name() {
        return "switch";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        Machine machine = new Machine(order);
        return new Instance(machine::fire, () -> machine.state);
    }

    private static final class Machine {
        private final Order order;
        private OrderState state = CREATED;

        Machine(Order order) {
            this.order = order;
        }

        void fire(OrderEvent event) {
            switch (event) {
                case PAY -> moveIf(state == CREATED && order.inStock(), PAID);
                case SHIP -> moveIf(state == PAID, SHIPPED);
                case DELIVER -> moveIf(state == SHIPPED, DELIVERED);
                case CANCEL -> moveIf(state == CREATED || state == PAID, CANCELED);
                case REOPEN -> moveIf(state == DELIVERED || state == CANCELED, CREATED);
            }
        }

        private void moveIf(boolean allowed, OrderState target) {
            if (allowed) {
                order.count();
                state = target;
            }
        }
    }
}
