package dev.detent.bench.dispatch;

import java.util.function.Consumer;
import org.squirrelframework.foundation.fsm.AnonymousAction;
import org.squirrelframework.foundation.fsm.AnonymousCondition;
import org.squirrelframework.foundation.fsm.StateMachineBuilder;
import org.squirrelframework.foundation.fsm.StateMachineBuilderFactory;
import org.squirrelframework.foundation.fsm.builder.On;
import org.squirrelframework.foundation.fsm.builder.When;
import org.squirrelframework.foundation.fsm.impl.AbstractStateMachine;

/** Squirrel, with objects for the guard and the actions in place of its reflective calls and MVEL. */
final class SquirrelDispatch implements DispatchSubject {
    @Override
    public String name() {
        return "squirrel";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        StateMachineBuilder<Machine, OrderState, OrderEvent, Order> builder =
                StateMachineBuilderFactory.create(Machine.class, OrderState.class, OrderEvent.class, Order.class);
        for (OrderTransition transition : workflow.transitions()) {
            On<Machine, OrderState, OrderEvent, Order> on = builder.externalTransition()
                    .from(transition.from())
                    .to(transition.to())
                    .on(transition.event());
            When<Machine, OrderState, OrderEvent, Order> when = transition.guarded() ? on.when(new InStock()) : on;
            when.perform(new Run(transition.action()));
        }
        Machine machine = builder.newStateMachine(OrderState.CREATED);
        machine.start(order);
        return new Instance(event -> machine.fire(event, order), machine::getCurrentState);
    }

    static final class Machine extends AbstractStateMachine<Machine, OrderState, OrderEvent, Order> {}

    private static final class InStock extends AnonymousCondition<Order> {
        @Override
        public boolean isSatisfied(Order order) {
            return order.inStock();
        }
    }

    private static final class Run extends AnonymousAction<Machine, OrderState, OrderEvent, Order> {
        private final Consumer<Order> action;

        Run(Consumer<Order> action) {
            this.action = action;
        }

        @Override
        public void execute(OrderState from, OrderState to, OrderEvent event, Order order, Machine machine) {
            action.accept(order);
        }
    }
}
