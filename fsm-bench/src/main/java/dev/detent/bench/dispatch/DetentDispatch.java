package dev.detent.bench.dispatch;

import dev.detent.Action;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.dsl.FieldType;
import dev.detent.dsl.TransitionBuilder;
import dev.detent.dsl.WorkflowBuilder;
import dev.detent.dsl.Workflows;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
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

    /** Starts an instance whose state can be read only if the feature has done its work for every transition. */
    Instance startWith(Feature feature, Order order) {
        boolean sets = feature == Feature.SET;
        var builder = builderOf(OrderWorkflow.withDistinctActions(), sets);
        long[] heard = {0};
        switch (feature) {
            case TIMER ->
                builder.from(OrderState.PAID).after(Duration.ofDays(30)).to(OrderState.CANCELED);
            case SET -> builder.data("steps", FieldType.integer().orElse(0));
            case IDENTIFIED -> builder.identifyBy(Order::id);
            case LISTENER ->
                builder.listener(new Listener<>() {
                    @Override
                    public void applied(
                            InstanceView<OrderState, Order> instance, Outcome.Applied<OrderState, OrderEvent> step) {
                        heard[0]++;
                    }
                });
            case MIXED -> OtherWorkflows.run();
        }
        var instance = compile(builder).start(order);
        return new Instance(instance::fire, () -> {
            boolean hasWorked = switch (feature) {
                case TIMER -> instance.nextDeadline().isPresent() == instance.isIn(OrderState.PAID);
                case SET -> instance.data().equals(Map.of("steps", order.transitions()));
                case IDENTIFIED -> instance.id().equals(order.id());
                case LISTENER -> heard[0] == order.transitions();
                case MIXED -> true;
            };
            if (!hasWorked) {
                throw new IllegalStateException("the feature " + feature.workload() + " has not done its work");
            }
            return instance.state();
        });
    }

    private Workflow<OrderState, OrderEvent, Order> declare(OrderWorkflow workflow) {
        return compile(builderOf(workflow, false));
    }

    private static WorkflowBuilder<OrderState, OrderEvent, Order> builderOf(OrderWorkflow workflow, boolean setsData) {
        WorkflowBuilder<OrderState, OrderEvent, Order> builder = Workflows.define(
                        "order", OrderState.class, OrderEvent.class, Order.class)
                .guard("inStock", call -> call.context().inStock());
        // Transitions that share an action share its object here too.
        Map<Consumer<Order>, Action<OrderState, OrderEvent, Order>> actions = new HashMap<>();
        for (OrderTransition transition : workflow.transitions()) {
            var action = actions.computeIfAbsent(transition.action(), body -> call -> body.accept(call.context()));
            TransitionBuilder<OrderState, OrderEvent, Order> on =
                    builder.from(transition.from()).on(transition.event());
            on = setsData ? on.set("steps", "steps + 1") : on;
            (transition.guarded() ? on.when("inStock") : on)
                    .run(transition.from() + " " + transition.event(), action)
                    .to(transition.to());
        }
        return builder;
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
