package dev.detent.bench.dispatch;

import java.util.List;
import java.util.function.Consumer;
import org.squirrelframework.foundation.fsm.AnonymousAction;
import org.squirrelframework.foundation.fsm.AnonymousCondition;
import org.squirrelframework.foundation.fsm.StateMachine;
import org.squirrelframework.foundation.fsm.StateMachineBuilder;
import org.squirrelframework.foundation.fsm.StateMachineBuilderFactory;
import org.squirrelframework.foundation.fsm.builder.On;
import org.squirrelframework.foundation.fsm.builder.When;
import org.squirrelframework.foundation.fsm.impl.AbstractStateMachine;

/** Squirrel, with objects for the guard and the actions in place of its reflective calls and MVEL. */
final class SquirrelDispatch implements NestedSubject {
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
            when.perform(new Run<>(transition.action()));
        }
        Machine machine = builder.newStateMachine(OrderState.CREATED);
        machine.start(order);
        return new Instance(event -> machine.fire(event, order), machine::getCurrentState);
    }

    @Override
    public Instance startNested(Order order) {
        StateMachineBuilder<NestedMachine, NestedState, OrderEvent, Order> builder = StateMachineBuilderFactory.create(
                NestedMachine.class, NestedState.class, OrderEvent.class, Order.class);
        builder.defineParallelStatesOn(NestedState.OPEN, NestedState.PAYMENT, NestedState.SHIPPING);
        builder.defineSequentialStatesOn(NestedState.PAYMENT, NestedState.UNPAID, NestedState.PAID);
        builder.defineSequentialStatesOn(NestedState.SHIPPING, NestedState.PACKING, NestedState.SHIPPED);
        builder.defineSequentialStatesOn(NestedState.CLOSED, NestedState.DELIVERED, NestedState.CANCELED);
        for (NestedTransition transition : NestedTransition.ALL) {
            var on = builder.externalTransition()
                    .from(transition.from())
                    .to(transition.to())
                    .on(transition.event());
            (transition.guarded() ? on.when(new InStock()) : on).perform(new Run<>(transition.action()));
        }
        NestedMachine machine = builder.newStateMachine(NestedState.OPEN);
        machine.start(order);
        return new Instance(
                event -> machine.fire(event, order),
                () -> NestedState.flatten(
                        machine.getCurrentState() == NestedState.OPEN
                                ? machine.getSubStatesOn(NestedState.OPEN)
                                : List.of(machine.getCurrentState())));
    }

    static final class NestedMachine extends AbstractStateMachine<NestedMachine, NestedState, OrderEvent, Order> {}

    static final class Machine extends AbstractStateMachine<Machine, OrderState, OrderEvent, Order> {}

    private static final class InStock extends AnonymousCondition<Order> {
        @Override
        public boolean isSatisfied(Order order) {
            return order.inStock();
        }
    }

    private static final class Run<M extends StateMachine<M, S, OrderEvent, Order>, S>
            extends AnonymousAction<M, S, OrderEvent, Order> {
        private final Consumer<Order> action;

        Run(Consumer<Order> action) {
            this.action = action;
        }

        @Override
        public void execute(S from, S to, OrderEvent event, Order order, M machine) {
            action.accept(order);
        }
    }
}
