package dev.detent.bench.soak.books;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Records the clients' calls, their answers and the delivered messages while a run goes on. Thread-safe. */
public final class Ledger {
    private final Map<ClientCall, List<Answer>> calls = new LinkedHashMap<>();
    private final List<Delivery> deliveries = new ArrayList<>();
    private final Set<String> finished = new HashSet<>();
    private final Set<String> open = new HashSet<>();
    private long repeats;

    /** Records a call before it is sent, or sent again. */
    public synchronized void sending(ClientCall call) {
        if (calls.putIfAbsent(call, List.of()) != null) {
            repeats++;
        } else if (call.isStart()) {
            open.add(call.order());
        }
    }

    /** Records an answer, even one that comes after its client has stopped waiting. */
    public synchronized void answered(ClientCall call, Answer answer) {
        calls.merge(
                call,
                List.of(answer),
                (earlier, later) ->
                        Stream.concat(earlier.stream(), later.stream()).toList());
    }

    public synchronized void delivered(Delivery delivery) {
        deliveries.add(delivery);
        if (delivery.name().equals("finished")) {
            finished.add(delivery.id());
            open.remove(delivery.id());
        }
    }

    /** Returns the number of orders whose last message has come. */
    public synchronized int finishedOrders() {
        return finished.size();
    }

    /** Returns the orders whose start has been sent, and whose last message has not come. */
    public synchronized Set<String> openOrders() {
        return Set.copyOf(open);
    }

    /** Returns how often a call was sent again. */
    public synchronized long repeats() {
        return repeats;
    }

    public synchronized Map<ClientCall, List<Answer>> calls() {
        return new LinkedHashMap<>(calls);
    }

    public synchronized List<Delivery> deliveries() {
        return List.copyOf(deliveries);
    }
}
