package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.TaskResult;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Closing does not wait for an attempt that has timed out, so its result can arrive at any moment of the closing. */
class LateResultAtClosingTest extends OnEachDatabase {
    private final CompletableFuture<String> bank = new CompletableFuture<>();
    private final CompletableFuture<Void> attemptHasBegun = new CompletableFuture<>();
    private final CompletableFuture<Void> listenerHasBegun = new CompletableFuture<>();
    private final CompletableFuture<Void> listenerMayEnd = new CompletableFuture<>();

    @AfterEach
    void endTheListener() {
        listenerMayEnd.complete(null);
    }

    private WorkflowStore<String, String, Void> storeWithATimedOutAttempt(Wire wire) {
        var order = draft(CHARGE.replace("attempts: 2, backoff: 1s, ", ""), "charge")
                .asyncTask("charge", attempt -> {
                    attemptHasBegun.complete(null);
                    return bank;
                })
                .listener(new Listener<>() {
                    @Override
                    public void lateResult(InstanceView<String, Void> instance, TaskResult<Void> result) {
                        listenerHasBegun.complete(null);
                        listenerMayEnd.join();
                    }
                });
        var store = open(builder(order, wire.source).lease(Duration.ofDays(3)).closeTimeout(Duration.ofMinutes(2)));
        store.start("1");
        store.fire("1", "pay");
        attemptHasBegun.join();
        clock.advance(Duration.ofHours(2));
        await().until(() -> state(store, "1").equals("Failed")
                && !database.rows("SELECT owner FROM detent_node").isEmpty());
        return store;
    }

    @Test
    void closingWaitsForTheListenersOfAResultThatIsCommittedWhileTheNodeSignsOff() {
        Wire wire = new Wire(database.pool());
        var store = storeWithATimedOutAttempt(wire);
        wire.beforeConnecting = () -> {
            if (Stream.of(Thread.currentThread().getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("signOff"))) {
                wire.beforeConnecting = () -> {};
                // In another thread, so that the sign-off does not wait for the listener.
                bank.completeAsync(() -> "receipt", task -> new Thread(task).start());
                listenerHasBegun.join();
            }
        };

        var closed = CompletableFuture.runAsync(store::close, task -> new Thread(task).start());

        await().until(() -> database.rows("SELECT owner FROM detent_node").isEmpty());
        await().pollDelay(Duration.ofMillis(300))
                .untilAsserted(() -> assertThat(listenerHasBegun).isDone());
        assertThat(closed).isNotDone();
        listenerMayEnd.complete(null);
        assertThat(closed).succeedsWithin(Duration.ofMinutes(1));
    }
}
