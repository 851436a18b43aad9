package dev.detent.bench.dispatch;

import com.github.oxo42.stateless4j.StateConfiguration;
import com.github.oxo42.stateless4j.StateMachine;
import com.github.oxo42.stateless4j.StateMachineConfig;
import java.util.function.Consumer;

/** stateless4j. It passes no context, so the guard and the actions capture the order. */
final class Stateless4jDispatch implements DispatchSubject {
    @Override
    public String name() {
        return "stateless4j";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        StateMachineConfig<OrderState, OrderEvent> config = new StateMachineConfig<>();
        for (OrderTransition transition : workflow.transitions()) {
            StateConfiguration<OrderState, OrderEvent> source = config.configure(transition.from());
            Consumer<Order> action = transition.action();
            if (transition.guarded()) {
                source.permitIf(transition.event(), transition.to(), order::inStock, () -> action.accept(order));
            } else {
                source.permit(transition.event(), transition.to(), () -> action.accept(order));
            }
        }
        StateMachine<OrderState, OrderEvent> machine = new StateMachine<>(OrderState.CREATED, config);
        // Like the other subjects, stay put on a refusal. The default is to throw.
        machine.onUnhandledTrigger((state, event) -> {});
        return new Instance(machine::fire, machine::getState);
    }
}
