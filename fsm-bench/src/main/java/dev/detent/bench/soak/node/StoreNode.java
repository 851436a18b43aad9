package dev.detent.bench.soak.node;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.Outcome;
import dev.detent.SendOptions;
import dev.detent.async.UndeliveredException;
import dev.detent.bench.soak.books.Answer;
import dev.detent.bench.soak.books.ClientCall;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.WorkflowStore;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.LoggerFactory;

/** A node that runs the saga in the store at the JDBC URL in its argument, and answers the clients' calls. */
public final class StoreNode {
    public static final Duration LEASE = Duration.ofSeconds(2);

    private final Controller controller = new Controller();
    private final CompletableFuture<WorkflowStore<String, String, Void>> store = new CompletableFuture<>();

    private StoreNode() {}

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler(StoreNode::halt);
        new StoreNode().run(args[0]);
    }

    /** Ends the node, which fails the run. Otherwise the other nodes would do a failed thread's work, and hide it. */
    private static void halt(Thread thread, Throwable uncaught) {
        try {
            LoggerFactory.getLogger(StoreNode.class).error("The thread {} has failed", thread.getName(), uncaught);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private void run(String url) {
        controller.listen(this::answer);
        var saga = Saga.calling(controller);
        while (!store.isDone()) {
            // HikariCP 5 never recovers if its very first connection is cut while it reads the isolation level.
            HikariDataSource pool = newPool(url);
            try {
                store.complete(WorkflowStore.builder(saga, pool)
                        .outbox(message -> controller.request(
                                Controller.MESSAGE,
                                message.id(),
                                Long.toString(message.revision()),
                                Integer.toString(message.position()),
                                message.name()))
                        .lease(LEASE)
                        .pollInterval(Duration.ofMillis(100))
                        .build());
            } catch (StoreException outage) {
                // The pool's time-out spaces the tries.
                LoggerFactory.getLogger(StoreNode.class).warn("The store cannot be built yet: {}", outage.toString());
                pool.close();
            }
        }
        Controller.say(Controller.READY);
    }

    private static HikariDataSource newPool(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(6);
        pool.setConnectionTimeout(1000);
        pool.setValidationTimeout(500);
        pool.setInitializationFailTimeout(-1);
        return pool;
    }

    private Answer answer(ClientCall call) {
        try {
            Outcome<String, String> outcome =
                    call.isStart() ? store.join().startWith(call.order(), Map.of("skus", call.skus())) : fire(call);
            return new Answer(
                    outcome.isApplied() ? Answer.Kind.APPLIED : Answer.Kind.REFUSED,
                    outcome.states().get(0));
        } catch (UndeliveredException undelivered) {
            if (call.isStart() && undelivered.why() == UndeliveredException.Why.ID_IN_USE) {
                return new Answer(Answer.Kind.EXISTS, "");
            }
            throw undelivered;
        }
    }

    /** Half of the events take the way of the async runtime, which commits them in groups. */
    private Outcome<String, String> fire(ClientCall call) {
        SendOptions options = SendOptions.none().withKey(call.key());
        if (ThreadLocalRandom.current().nextBoolean()) {
            return store.join().fire(call.order(), call.event(), null, options);
        }
        try {
            return store.join()
                    .async()
                    .send(call.order(), call.event(), null, options)
                    .join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
        }
    }
}
