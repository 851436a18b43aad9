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
final class SpringDispatch implements NestedSubject {
    @Override
    public String name() {
        return "spring";
    }

    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        StateMachine<OrderState, OrderEvent> machine = build(builder -> {
            builder.configureStates().withStates().initial(OrderState.CREATED).states(EnumSet.allOf(OrderState.class));
            for (OrderTransition step : workflow.transitions()) {
                add(
                        builder.configureTransitions()
                                .withExternal()
                                .source(step.from())
                                .target(step.to())
                                .event(step.event()),
                        step.guarded(),
                        step.action(),
                        order);
            }
        });
        return new Instance(sender(machine), () -> machine.getState().getId());
    }

    @Override
    public Instance startNested(Order order) {
        StateMachine<NestedState, OrderEvent> machine = build(builder -> {
            builder.configureStates()
                    .withStates()
                    .initial(NestedState.OPEN)
                    .state(NestedState.CLOSED)
                    .and()
                    .withStates()
                    .parent(NestedState.OPEN)
                    .region("payment")
                    .initial(NestedState.UNPAID)
                    .state(NestedState.PAID)
                    .and()
                    .withStates()
                    .parent(NestedState.OPEN)
                    .region("shipping")
                    .initial(NestedState.PACKING)
                    .state(NestedState.SHIPPED)
                    .and()
                    .withStates()
                    .parent(NestedState.CLOSED)
                    .initial(NestedState.DELIVERED)
                    .state(NestedState.CANCELED);
            for (NestedTransition step : NestedTransition.ALL) {
                add(
                        builder.configureTransitions()
                                .withExternal()
                                .source(step.from())
                                .target(step.to())
                                .event(step.event()),
                        step.guarded(),
                        step.action(),
                        order);
            }
        });
        return new Instance(
                sender(machine), () -> NestedState.flatten(machine.getState().getIds()));
    }

    private interface Declaration<S> {
        void addTo(StateMachineBuilder.Builder<S, OrderEvent> builder) throws Exception;
    }

    private static <S> StateMachine<S, OrderEvent> build(Declaration<S> declaration) {
        StateMachineBuilder.Builder<S, OrderEvent> builder = StateMachineBuilder.builder();
        try {
            declaration.addTo(builder);
        } catch (Exception e) {
            throw new IllegalStateException("Spring refused the workflow", e);
        }
        StateMachine<S, OrderEvent> machine = builder.build();
        machine.startReactively().block();
        return machine;
    }

    private static void add(
            ExternalTransitionConfigurer<?, OrderEvent> transition,
            boolean guarded,
            Consumer<Order> action,
            Order order) {
        transition.action(context -> action.accept(order));
        if (guarded) {
            transition.guard(context -> order.inStock());
        }
    }

    private static Consumer<OrderEvent> sender(StateMachine<?, OrderEvent> machine) {
        Map<OrderEvent, Mono<Message<OrderEvent>>> messages = new EnumMap<>(OrderEvent.class);
        for (OrderEvent event : OrderEvent.values()) {
            messages.put(event, Mono.just(MessageBuilder.withPayload(event).build()));
        }
        return event -> machine.sendEvent(messages.get(event)).blockLast();
    }
}
