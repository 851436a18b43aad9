package dev.detent.bench.dispatch;

import com.github.oxo42.stateless4j.StateConfiguration;
import com.github.oxo42.stateless4j.StateMachine;
import com.github.oxo42.stateless4j.StateMachineConfig;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** stateless4j. It passes no context, so the guard and the actions capture the order. */
final class Stateless4jDispatch implements ResumingSubject {
    @Override
    public String name() {
        return "stateless4j";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        StateMachine<OrderState, OrderEvent> machine =
                lenient(new StateMachine<>(OrderState.CREATED, declare(workflow, () -> order)));
        return new Instance(machine::fire, machine::getState);
    }

    /** One machine serves all orders, through its accessors for a state that is stored elsewhere. */
    @Override
    public Step resuming(OrderWorkflow workflow) {
        Row row = new Row();
        StateMachine<OrderState, OrderEvent> machine = lenient(new StateMachine<>(
                row.status, () -> row.status, status -> row.status = status, declare(workflow, () -> row.order)));
        return (status, event, order) -> {
            row.status = status;
            row.order = order;
            machine.fire(event);
            return row.status;
        };
    }

    private static final class Row {
        private OrderState status = OrderState.CREATED;
        private Order order = new Order();
    }

    private static StateMachineConfig<OrderState, OrderEvent> declare(OrderWorkflow workflow, Supplier<Order> order) {
        StateMachineConfig<OrderState, OrderEvent> config = new StateMachineConfig<>();
        for (OrderTransition transition : workflow.transitions()) {
            StateConfiguration<OrderState, OrderEvent> source = config.configure(transition.from());
            Consumer<Order> action = transition.action();
            if (transition.guarded()) {
                source.permitIf(
                        transition.event(),
                        transition.to(),
                        () -> order.get().inStock(),
                        () -> action.accept(order.get()));
            } else {
                source.permit(transition.event(), transition.to(), () -> action.accept(order.get()));
            }
        }
        return config;
    }

    /** Like the other subjects, stay put on a refusal. The default is to throw. */
    private static StateMachine<OrderState, OrderEvent> lenient(StateMachine<OrderState, OrderEvent> machine) {
        machine.onUnhandledTrigger((state, event) -> {});
        return machine;
    }
}
