package dev.detent.bench.dispatch;

import static dev.detent.bench.dispatch.OrderState.CANCELED;
import static dev.detent.bench.dispatch.OrderState.CREATED;
import static dev.detent.bench.dispatch.OrderState.DELIVERED;
import static dev.detent.bench.dispatch.OrderState.PAID;
import static dev.detent.bench.dispatch.OrderState.SHIPPED;

/** The workflow written by hand: the limit for any library. Its actions are inline, so the workloads are alike. */
final class SwitchDispatch implements ResumingSubject {
    @Override
    public String name() {
        return "switch";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        Machine machine = new Machine(order, CREATED);
        return new Instance(machine::fire, () -> machine.state);
    }

    @Override
    public Step resuming(OrderWorkflow workflow) {
        return (status, event, order) -> {
            Machine machine = new Machine(order, status);
            machine.fire(event);
            return machine.state;
        };
    }

    private static final class Machine {
        private final Order order;
        private OrderState state;

        Machine(Order order, OrderState state) {
            this.state = state;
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
