package dev.detent.bench.dispatch;

import dev.detent.dsl.TransitionBuilder;
import dev.detent.dsl.WorkflowBuilder;
import dev.detent.dsl.Workflows;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.function.Consumer;

/** A sync instance, through the public API; {@code counted} turns on the counters, in a Prometheus registry. */
record DetentDispatch(String name, boolean counted) implements DispatchSubject {
    @Override
    public Instance start(OrderWorkflow workflow, Order order) {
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
        if (counted) {
            builder.metrics(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT));
        }
        var instance = builder.compile().start(order);
        return new Instance(instance::fire, instance::state);
    }
}
