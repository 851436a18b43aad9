package dev.detent.examples;

import dev.detent.Attempt;
import dev.detent.PermanentFailureException;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.io.PrintStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs {@code workflows/order-saga.yaml} for one order that is completed, and for one whose second line breaks. */
final class OrderSaga {
    /** The item that cannot be packed. */
    static final String BREAKS = "vase";

    private record Line(String sku, int quantity) {}

    private OrderSaga() {}

    /**
     * Returns the saga. Real services would be given {@link Attempt#key()}, which an undo shares with its task.
     *
     * @param called receives each call to a service
     */
    static Workflow<String, String, Void> workflow(Clock clock, Consumer<Attempt<Void>> called) {
        var saga = Workflows.loadResource("workflows/order-saga.yaml").clock(clock);
        for (String task : List.of("charge", "refund", "reserve", "release", "pick", "putBack", "pack")) {
            saga.task(task, attempt -> {
                called.accept(attempt);
                return reply(attempt);
            });
        }
        return saga.compile();
    }

    private static Map<String, String> reply(Attempt<Void> attempt) {
        Object sku = attempt.data().get("sku");
        if (attempt.task().equals("pack") && BREAKS.equals(sku)) {
            throw new PermanentFailureException("the " + sku + " is broken");
        }
        return switch (attempt.task()) {
            case "charge" -> Map.of("receipt", "R-1");
            case "pack" -> Map.of("parcel", "box of " + sku);
            default -> Map.of();
        };
    }

    /** Returns the starting data of an order for one of each item. */
    static Map<String, ?> orderOf(List<String> skus) {
        return Map.of("lines", skus.stream().map(sku -> new Line(sku, 1)).toList());
    }

    static void run(PrintStream out) {
        var saga = workflow(Clock.systemUTC(), attempt -> out.println("  " + describe(attempt)));
        for (List<String> skus : List.of(List.of("tea", "cups"), List.of("tea", BREAKS))) {
            out.println("an order for " + skus);
            var order = saga.startWith(orderOf(skus));
            out.println(
                    "  " + order.state() + ", with the parcels " + order.data().get("parcels"));
        }
    }

    private static String describe(Attempt<Void> attempt) {
        Object subject = attempt.result()
                .map(result -> result.get("receipt"))
                .orElse(attempt.data().get("sku"));
        return subject == null ? attempt.task() : attempt.task() + " " + subject;
    }
}
