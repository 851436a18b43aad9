package dev.detent.internal.cli.demo;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.jdbc.WorkflowDatabase;
import dev.detent.jdbc.WorkflowEngine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A small service on a temporary SQLite file. It first lives through some days in a moment, and then goes on in real
 * time. Closing it, or ending the JVM, deletes its files.
 */
public final class Demo implements AutoCloseable {
    private static final List<String> FILES = List.of(
            "order",
            "order-saga",
            "order-line",
            "expense",
            "purchase-approval",
            "contract-approval",
            "contract-review",
            "payout",
            "refund-draft");

    private static final Duration BETWEEN_CUSTOMERS = Duration.ofSeconds(4);

    private final Path folder;
    private final HikariDataSource pool = new HikariDataSource();
    private final WorkflowEngine engine;
    private final ScheduledExecutorService customers = Executors.newSingleThreadScheduledExecutor();
    private final Thread cleanUp = new Thread(this::stop, "detent-demo");

    private Demo(Path folder) {
        this.folder = folder;
        pool.setJdbcUrl("jdbc:sqlite:" + folder.resolve("demo.db").toUri()
                + "?journal_mode=WAL&synchronous=OFF&busy_timeout=30000");
        engine = WorkflowEngine.builder(pool)
                .withoutWorkers()
                .closeTimeout(Duration.ofSeconds(2))
                .build();
    }

    public static Demo start() {
        try {
            Demo demo = new Demo(Files.createTempDirectory("detent-demo"));
            Runtime.getRuntime().addShutdownHook(demo.cleanUp);
            demo.copyWorkflows();
            demo.run();
            return demo;
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write the demo's files: " + MessageText.cause(failure), failure);
        }
    }

    private void copyWorkflows() throws IOException {
        Files.createDirectory(workflowFolder());
        for (String name : FILES) {
            try (InputStream in = Demo.class.getResourceAsStream(name + ".yaml")) {
                Files.copy(requireNonNull(in, name), workflowFolder().resolve(name + ".yaml"));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The customers log their own failures.
    private void run() {
        DemoClock clock = new DemoClock();
        DemoService service = new DemoService(engine, workflowFolder(), clock);
        DemoCustomers people = new DemoCustomers(service, clock);
        people.liveThroughThePast(engine::runDueWork);
        engine.startWorkers();
        long period = BETWEEN_CUSTOMERS.toMillis();
        customers.scheduleWithFixedDelay(people::comeNow, period, period, TimeUnit.MILLISECONDS);
    }

    public WorkflowDatabase database() {
        return WorkflowDatabase.of(engine);
    }

    public Path workflowFolder() {
        return folder.resolve("workflows");
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(cleanUp);
        stop();
    }

    private void stop() {
        customers.shutdownNow();
        engine.close();
        pool.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot delete " + folder + ": " + MessageText.cause(failure), failure);
        }
    }
}
