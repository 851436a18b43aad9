package dev.detent.bench.dispatch;

import static java.util.stream.Collectors.joining;

import dev.detent.dsl.Workflows;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The order as one of fifty regions, which are too many for a table. The others wait for events of their own, so an
 * event moves one region, as most do in {@code nested}.
 */
final class ManyRegions {
    static final String WORKLOAD = "regions-50";

    private static final int OTHER_REGIONS = 49;

    private ManyRegions() {}

    static Instance start(Order order) {
        List<OrderTransition> transitions = OrderWorkflow.withDistinctActions().transitions();
        StringBuilder yaml =
                new StringBuilder("allow: check-incomplete\nstates:\n  All:\n    parallel: true\n    states:\n");
        yaml.append("      Order: {states: {")
                .append(Stream.of(OrderState.values())
                        .map(state -> state + ": ")
                        .collect(joining(", ")))
                .append("}}\n");
        yaml.append(forEachOther("      R#: {states: {Off#: , On#: }}\n")).append("transitions:\n");
        yaml.append(forEachOther("  - {from: Off#, on: flip#, to: On#}\n  - {from: On#, on: flip#, to: Off#}\n"));
        for (OrderTransition transition : transitions) {
            yaml.append("  - {from: %s, on: %s, %sdo: action%d, to: %s}\n"
                    .formatted(
                            transition.from(),
                            transition.event(),
                            transition.guarded() ? "if: inStock(), " : "",
                            transitions.indexOf(transition),
                            transition.to()));
        }
        var draft = Workflows.parse(yaml.toString(), Order.class)
                .guard("inStock", call -> call.context().inStock());
        for (OrderTransition transition : transitions) {
            Consumer<Order> action = transition.action();
            draft.action("action" + transitions.indexOf(transition), call -> action.accept(call.context()));
        }
        var instance = draft.compile().start(order);
        return new Instance(
                event -> instance.fire(event.name()),
                () -> OrderState.valueOf(instance.states().get(0)));
    }

    private static String forEachOther(String text) {
        return IntStream.range(0, OTHER_REGIONS)
                .mapToObj(region -> text.replace("#", Integer.toString(region)))
                .collect(joining());
    }
}
