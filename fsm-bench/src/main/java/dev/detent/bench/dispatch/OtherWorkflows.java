package dev.detent.bench.dispatch;

import dev.detent.Guard;
import dev.detent.Listener;
import dev.detent.dsl.Workflows;
import java.util.List;

/** The rest of a service: workflows with other types, guards, actions and features, which run until they are hot. */
final class OtherWorkflows {
    private static final int WORKFLOWS = 24;
    private static final int LAPS = 20_000;

    /** Each workflow has one of these, and one of the ways to be observed. */
    private static final List<String> EXTRAS = List.of(
            "",
            "  - {from: B, after: 1h, to: A}\n",
            "  - {from: A, on: next, if: laps < 0, to: C}\n",
            "  - {from: C, always: true, if: laps < 0, to: A}\n");

    private static final String YAML = """
            data: {laps: {type: int, default: 0}}
            states: {A: , Inner: {states: {B: , C: }}}
            transitions:
              - {from: A, on: next, if: laps >= 0 && ready(), do: first, to: B}
              - {from: B, on: next, do: [second, third], emit: moved, to: C}
              - {from: C, on: next, set: {laps: laps + 1}, to: A}
            """;

    private OtherWorkflows() {}

    static void run() {
        List<Guard<String, String, Order>> guards =
                List.of(call -> call.context().inStock(), call -> true, call -> call.event() != null);
        for (int number = 0; number < WORKFLOWS; number++) {
            var draft = Workflows.parse(YAML + EXTRAS.get(number % EXTRAS.size()), Order.class)
                    .guard("ready", guards.get(number % guards.size()))
                    .action("first", call -> call.context().count())
                    .action("second", call -> call.context().count())
                    .action("third", call -> call.context().count());
            if (number % 5 == 1) {
                draft.listener(new Listener<>() {});
            } else if (number % 5 == 2) {
                draft.identifyBy(Order::id);
            }
            Order order = new Order();
            var instance = draft.compile().start(order);
            for (int step = 0; step < 3 * LAPS; step++) {
                instance.fire("next");
                instance.fire("unknown");
            }
            if (order.transitions() != 3 * LAPS) {
                throw new IllegalStateException("workflow " + number + " has run " + order.transitions() + " actions");
            }
        }
    }
}
