package dev.detent.bench.dispatch;

import com.alibaba.cola.statemachine.StateMachine;
import com.alibaba.cola.statemachine.builder.On;
import com.alibaba.cola.statemachine.builder.StateMachineBuilder;
import com.alibaba.cola.statemachine.builder.StateMachineBuilderFactory;
import com.alibaba.cola.statemachine.builder.When;
import java.util.UUID;
import java.util.function.Consumer;

/** COLA's state machine, which leaves the current state with its caller. */
final class ColaDispatch implements ResumingSubject {
    @Override
    public String name() {
        return "cola";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        Step step = resuming(workflow);
        Row row = new Row();
        return new Instance(event -> row.state = step.fire(row.state, event, order), () -> row.state);
    }

    @Override
    public Step resuming(OrderWorkflow workflow) {
        StateMachineBuilder<OrderState, OrderEvent, Order> builder = StateMachineBuilderFactory.create();
        for (OrderTransition transition : workflow.transitions()) {
            On<OrderState, OrderEvent, Order> on = builder.externalTransition()
                    .from(transition.from())
                    .to(transition.to())
                    .on(transition.event());
            When<OrderState, OrderEvent, Order> when = transition.guarded() ? on.when(Order::inStock) : on;
            Consumer<Order> action = transition.action();
            when.perform((from, to, event, context) -> action.accept(context));
        }
        // COLA registers each machine for the whole JVM, and refuses an id that it has seen.
        StateMachine<OrderState, OrderEvent, Order> machine =
                builder.build(UUID.randomUUID().toString());
        return machine::fireEvent;
    }

    private static final class Row {
        private OrderState state = OrderState.CREATED;
    }
}
