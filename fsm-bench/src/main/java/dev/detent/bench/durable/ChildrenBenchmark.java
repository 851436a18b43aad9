package dev.detent.bench.durable;

import dev.detent.async.AsyncRuntime;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.WorkflowStore;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Times a parent whose children each run one task. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class ChildrenBenchmark {
    private static final String ORDER = """
            workflow: order
            data: {skus: list}
            states: {Fulfilling: {children: {workflow: line, each: skus, key: item}}, Done: {final: true}}
            transitions: {from: Fulfilling, done: true, to: Done}
            """;

    private static final String LINE = """
            workflow: line
            states: {Picking: {task: pick}, Picked: {final: true}}
            transitions: {from: Picking, done: true, to: Picked}
            """;

    @Param("1000")
    String workload;

    @Param("sync")
    String subject;

    private final AtomicInteger picks = new AtomicInteger();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    /** Runs the order with an id, and returns the state in which it ends. */
    private UnaryOperator<String> orders;

    private int serial;

    @Setup
    public void open() throws IOException, SQLException {
        var line = Workflows.parse(LINE)
                .task("pick", attempt -> picks.incrementAndGet())
                .compile();
        var order = Workflows.parse(ORDER).child(line).compile();
        Map<String, ?> data = Map.of(
                "skus",
                IntStream.range(0, Integer.parseInt(workload))
                        .mapToObj(number -> "sku-" + number)
                        .toList());
        orders = switch (subject) {
            case "sync" -> id -> order.startWith(data).state();
            case "async" -> inMemory(closedLater(AsyncRuntime.builder(order).build()), data);
            default ->
                stored(
                        closedLater(
                                WorkflowStore.builder(order, closedLater(new Scratch(subject.equals("postgres"))).pool)
                                        .withoutWorkers()
                                        .build()),
                        data);
        };
    }

    private <T extends AutoCloseable> T closedLater(T resource) {
        opened.push(resource);
        return resource;
    }

    private static UnaryOperator<String> inMemory(AsyncRuntime<String, String, Void> runtime, Map<String, ?> data) {
        return id -> runtime.startWith(id, data)
                .thenCompose(started -> runtime.reaches(id, "Done"))
                .thenCompose(reached -> runtime.states(id))
                .join()
                .get(0);
    }

    private static UnaryOperator<String> stored(WorkflowStore<String, String, Void> store, Map<String, ?> data) {
        return id -> {
            store.startWith(id, data);
            store.runDueWork();
            return store.find(id).orElseThrow().state();
        };
    }

    @Benchmark
    public int fulfil() {
        picks.set(0);
        if (!orders.apply("order-" + serial++).equals("Done") || picks.get() != Integer.parseInt(workload)) {
            throw new IllegalStateException(subject + " has not run each child once");
        }
        return picks.get();
    }

    @TearDown
    public void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
