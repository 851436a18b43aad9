package dev.detent.bench.dispatch;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.messaging.Message;
import org.springframework.messaging.support.MessageBuilder;
import org.springframework.statemachine.StateMachine;
import org.springframework.statemachine.config.StateMachineBuilder;
import org.springframework.statemachine.config.configurers.ExternalTransitionConfigurer;
import reactor.core.publisher.Mono;

/** Spring Statemachine with no application context, and with each event's message built in advance. */
final class SpringDispatch implements DispatchSubject {
    @Override
    public String name() {
        return "spring";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        StateMachine<OrderState, OrderEvent> machine;
        try {
            machine = declare(workflow, order);
        } catch (Exception e) {
            throw new IllegalStateException("Spring refused the workflow", e);
        }
        machine.startReactively().block();
        Map<OrderEvent, Mono<Message<OrderEvent>>> messages = new EnumMap<>(OrderEvent.class);
        for (OrderEvent event : OrderEvent.values()) {
            messages.put(event, Mono.just(MessageBuilder.withPayload(event).build()));
        }
        return new Instance(
                event -> machine.sendEvent(messages.get(event)).blockLast(),
                () -> machine.getState().getId());
    }

    private static StateMachine<OrderState, OrderEvent> declare(OrderWorkflow workflow, Order order) throws Exception {
        StateMachineBuilder.Builder<OrderState, OrderEvent> builder = StateMachineBuilder.builder();
        builder.configureStates().withStates().initial(OrderState.CREATED).states(EnumSet.allOf(OrderState.class));
        for (OrderTransition transition : workflow.transitions()) {
            Consumer<Order> action = transition.action();
            ExternalTransitionConfigurer<OrderState, OrderEvent> declared = builder.configureTransitions()
                    .withExternal()
                    .source(transition.from())
                    .target(transition.to())
                    .event(transition.event())
                    .action(context -> action.accept(order));
            if (transition.guarded()) {
                declared.guard(context -> order.inStock());
            }
        }
        return builder.build();
    }
}
