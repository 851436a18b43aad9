package dev.detent.bench.dispatch;

import dev.detent.Workflow;
import dev.detent.dsl.TransitionBuilder;
import dev.detent.dsl.WorkflowBuilder;
import dev.detent.dsl.Workflows;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.function.Consumer;

/** A sync instance, through the public API; {@code counted} turns on the counters, in a Prometheus registry. */
record DetentDispatch(String name, boolean counted) implements NestedSubject, ResumingSubject {
    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
        var instance = declare(workflow).start(order);
        return new Instance(instance::fire, instance::state);
    }

    @Override
    public Step resuming(OrderWorkflow workflow) {
        var orders = declare(workflow);
        return (status, event, order) -> {
            var instance = orders.resume(status, order);
            instance.fire(event);
            return instance.state();
        };
    }

    private Workflow<OrderState, OrderEvent, Order> declare(OrderWorkflow workflow) {
        WorkflowBuilder<OrderState, OrderEvent, Order> builder = Workflows.define(
                        "order", OrderState.class, OrderEvent.class, Order.class)
                .guard("inStock", call -> call.context().inStock());
        for (OrderTransition transition : workflow.transitions()) {
            Consumer<Order> action = transition.action();
            TransitionBuilder<OrderState, OrderEvent, Order> on =
                    builder.from(transition.from()).on(transition.event());
            (transition.guarded() ? on.when("inStock") : on)
                    .run(transition.from() + " " + transition.event(), call -> action.accept(call.context()))
                    .to(transition.to());
        }
        return compile(builder);
    }

    @Override
    public Instance startNested(Order order) {
        WorkflowBuilder<NestedState, OrderEvent, Order> builder = Workflows.define(
                        "order", NestedState.class, OrderEvent.class, Order.class)
                .state(NestedState.OPEN, open -> open.regions(NestedState.PAYMENT, NestedState.SHIPPING))
                .state(NestedState.PAYMENT, payment -> payment.states(NestedState.UNPAID, NestedState.PAID))
                .state(NestedState.SHIPPING, shipping -> shipping.states(NestedState.PACKING, NestedState.SHIPPED))
                .state(NestedState.CLOSED, closed -> closed.states(NestedState.DELIVERED, NestedState.CANCELED))
                .guard("inStock", call -> call.context().inStock());
        for (NestedTransition transition : NestedTransition.ALL) {
            Consumer<Order> action = transition.action();
            var on = builder.from(transition.from()).on(transition.event());
            (transition.guarded() ? on.when("inStock") : on)
                    .run(transition.event().name(), call -> action.accept(call.context()))
                    .to(transition.to());
        }
        var instance = compile(builder).start(order);
        return new Instance(instance::fire, () -> NestedState.flatten(instance.states()));
    }

    private <S> Workflow<S, OrderEvent, Order> compile(WorkflowBuilder<S, OrderEvent, Order> builder) {
        return (counted ? builder.metrics(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT)) : builder).compile();
    }
}
