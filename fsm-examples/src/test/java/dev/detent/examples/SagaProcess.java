package dev.detent.examples;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.testing.ManualClock;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * A process that runs the order saga until it is killed, and prints each call to a service. With the arguments
 * {@code load URL NODE} it starts orders without end. With {@code stops} it runs the {@link Stop} on each line
 * of its input.
 */
final class SagaProcess {
    /** The orders of the load, of which every third fails and every fifth is canceled. */
    static final List<List<String>> ORDERS =
            List.of(List.of("tea", "cups"), List.of("tea", "milk", "cups"), List.of(OrderSaga.BREAKS, "tea"));

    /** One order in a database of its own, whose node stands still for ever just before or just after one commit. */
    record Stop(String url, List<String> skus, int commit, boolean isAfter) {
        String id() {
            return skus.get(0) + commit + (isAfter ? "after" : "before");
        }

        String line() {
            return String.join("\t", url, String.join(",", skus), "" + commit, "" + isAfter);
        }

        static Stop parse(String line) {
            String[] parts = line.split("\t");
            return new Stop(
                    parts[0], List.of(parts[1].split(",")), Integer.parseInt(parts[2]), Boolean.parseBoolean(parts[3]));
        }
    }

    private SagaProcess() {}

    static WorkflowStore.Builder<String, String, Void> builder(DataSource pool, Clock clock, Consumer<String> out) {
        return WorkflowStore.builder(
                OrderSaga.workflow(
                        clock,
                        attempt -> out.accept("call " + attempt.id() + " " + attempt.task() + " " + attempt.key())),
                pool);
    }

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        if (args[0].equals("load")) {
            load(args[1], Integer.parseInt(args[2]));
        }
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .map(Stop::parse)
                .forEach(stop -> {
                    CompletableFuture<Boolean> stopped = new CompletableFuture<>();
                    new Thread(() -> {
                                run(stop, () -> {
                                    stopped.complete(true);
                                    new CompletableFuture<>().join();
                                });
                                stopped.complete(false);
                            })
                            .start();
                    say((stopped.join() ? "stopped " : "finished ") + stop.id());
                });
        // The input ends only when the test is gone.
        Runtime.getRuntime().halt(1);
    }

    /** Runs the order. Each commit from the stop's on calls {@code standStill}. */
    private static void run(Stop stop, Runnable standStill) {
        AtomicInteger commits = new AtomicInteger(Integer.MIN_VALUE);
        try (HikariDataSource pool = new HikariDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                Connection real = super.getConnection();
                return (Connection) Proxy.newProxyInstance(
                        getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, values) -> {
                            boolean stops =
                                    method.getName().equals("commit") && commits.incrementAndGet() >= stop.commit();
                            if (stops && !(stop.isAfter() && commits.get() == stop.commit())) {
                                standStill.run();
                            }
                            try {
                                return method.invoke(real, values);
                            } catch (InvocationTargetException thrown) {
                                throw thrown.getCause();
                            } finally {
                                if (stops) {
                                    standStill.run();
                                }
                            }
                        });
            }
        }) {
            pool.setJdbcUrl(stop.url());
            pool.setMinimumIdle(0);
            pool.setMaximumPoolSize(1);
            // The node's other threads wait for ever for the connection of the one that stands still.
            pool.setConnectionTimeout(0);
            try (var store = builder(pool, new ManualClock(), SagaProcess::say)
                    .withoutWorkers()
                    .concurrency(1)
                    .build()) {
                commits.set(0);
                store.startWith(stop.id(), OrderSaga.orderOf(stop.skus()));
                store.runDueWork();
                commits.set(Integer.MIN_VALUE);
            }
        }
    }

    private static void load(String url, int node) {
        // Each node lives a day after the one before, whose leases have therefore ended.
        ManualClock clock = new ManualClock();
        clock.advance(Duration.ofDays(node));
        Semaphore room = new Semaphore(30);
        var store = builder(TestDatabase.pool(url), clock, call -> {
                    say(call);
                    room.release(call.contains(" reserve ") ? 1 : 0);
                })
                .pollInterval(Duration.ofMillis(10))
                .build();
        for (int number = 0; true; number++) {
            room.acquireUninterruptibly();
            store.startWith(node + "-" + number, OrderSaga.orderOf(ORDERS.get(number % ORDERS.size())));
            say("started " + node + "-" + number);
            if (number % 5 == 0) {
                store.async().send(node + "-" + number / 2, "cancel");
                room.release();
            }
        }
    }

    /** One write, so that a kill cannot tear the line. Without a reader, the test is gone. */
    private static void say(String line) {
        System.out.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8));
        if (System.out.checkError()) {
            Runtime.getRuntime().halt(1);
        }
    }
}
