package dev.detent.bench.dispatch;

import static dev.detent.bench.dispatch.OrderEvent.CANCEL;
import static dev.detent.bench.dispatch.OrderEvent.DELIVER;
import static dev.detent.bench.dispatch.OrderEvent.PAY;
import static dev.detent.bench.dispatch.OrderEvent.REOPEN;
import static dev.detent.bench.dispatch.OrderEvent.SHIP;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Legal events in a fixed random order. A script ends where it starts, so it can be played again and again. */
final class Script {
    private static final List<List<OrderEvent>> LAPS =
            List.of(List.of(CANCEL, REOPEN), List.of(PAY, CANCEL, REOPEN), List.of(PAY, SHIP, DELIVER, REOPEN));

    private Script() {}

    static OrderEvent[] of(int length) {
        if (length < 2) {
            throw new IllegalArgumentException("no lap is as short as " + length);
        }
        Random random = new Random(1);
        List<OrderEvent> events = new ArrayList<>();
        while (events.size() < length) {
            List<OrderEvent> lap = LAPS.get(random.nextInt(LAPS.size()));
            int left = length - events.size() - lap.size();
            // Laps can fill any gap but one of a single event.
            if (left == 0 || left >= 2) {
                events.addAll(lap);
            }
        }
        return events.toArray(OrderEvent[]::new);
    }
}
