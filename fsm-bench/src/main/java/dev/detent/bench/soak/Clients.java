package dev.detent.bench.soak;

import dev.detent.bench.soak.books.ClientCall;
import dev.detent.bench.soak.books.Ledger;
import dev.detent.bench.soak.server.StopSignal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * The load. Each client starts one order after another and sends events to it, and repeats a call until it is answered.
 */
final class Clients implements AutoCloseable {
    private static final int CLIENTS = 12;
    private static final int MAX_OPEN_ORDERS = 100;
    private static final int MAX_THINKING_MILLIS = 400;
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(1);
    /** One answer in so many is treated as lost, in addition to those that faults lose. */
    private static final int ANSWERS_FOR_A_LOSS = 20;

    private static final List<String> SKUS = List.of("tea", "cups", "milk");

    private final Backend backend;
    private final Ledger ledger;
    private final StopSignal stop = new StopSignal();
    private final AtomicInteger orders = new AtomicInteger();
    private final CompletableFuture<Void> ended;
    private volatile boolean isOrdering = true;

    Clients(Backend backend, Ledger ledger) {
        this.backend = backend;
        this.ledger = ledger;
        ended = CompletableFuture.allOf(IntStream.range(0, CLIENTS)
                .mapToObj(client ->
                        CompletableFuture.runAsync(this::run, task -> new Thread(task, "client-" + client).start()))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Has each client end once the calls of its present order have been answered. */
    void stopOrdering() {
        isOrdering = false;
    }

    boolean haveEnded() {
        return ended.isDone();
    }

    private void run() {
        try {
            while (isOrdering) {
                if (ledger.openOrders().size() < MAX_OPEN_ORDERS) {
                    callsOf(orders.incrementAndGet()).forEach(this::sendUntilAnswered);
                } else {
                    think();
                }
            }
        } catch (CancellationException stopped) {
            // The reconciliation reports the call that has no answer.
        }
    }

    /** The timer moves the orders on that are not confirmed. Late events are refused, which the journal must show. */
    private static List<ClientCall> callsOf(int number) {
        String order = "order-" + number;
        List<String> events = new ArrayList<>(List.of("note"));
        if (number % 4 != 0) {
            events.add("confirm");
        }
        events.add(number % 5 == 0 ? "cancel" : "note");
        List<ClientCall> calls =
                new ArrayList<>(List.of(ClientCall.start(order, SKUS.subList(0, 1 + number % SKUS.size()))));
        events.forEach(event -> calls.add(ClientCall.event(order, event + "-" + calls.size(), event)));
        return calls;
    }

    private void sendUntilAnswered(ClientCall call) {
        boolean isAnswered = false;
        while (!isAnswered) {
            think();
            ledger.sending(call);
            isAnswered = backend.send(call)
                    .handle((unused, failure) ->
                            failure == null && ThreadLocalRandom.current().nextInt(ANSWERS_FOR_A_LOSS) != 0)
                    .completeOnTimeout(false, CALL_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    private void think() {
        stop.pause(Duration.ofMillis(ThreadLocalRandom.current().nextInt(MAX_THINKING_MILLIS)));
    }

    /** Stops the clients at once, and throws if one of them has failed. */
    @Override
    public void close() {
        stop.raise();
        ended.join();
    }
}
