package dev.detent.jdbc;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.TaskResult;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test an empty database, and stores on it that are closed when the test ends. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnDatabase {
    static final String ORDER = """
            workflow: order
            data: {note: {type: string, default: ""}, pokes: {type: int, default: 0}}
            events: {pay: , ship: , cancel: , poke: , write: {text: string}}
            states: {New: {defer: ship}, Paid: , Shipped: {final: true}, Canceled: {final: true}}
            transitions:
              - {from: New, on: pay, if: ready(), reason: not ready, do: act, emit: [paid, booked], to: Paid}
              - {from: Paid, on: ship, emit: shipped, to: Shipped}
              - {from: [New, Paid], on: cancel, to: Canceled}
              - {from: [New, Paid], on: poke, set: {pokes: pokes + 1}, do: act}
              - {from: New, on: write, set: {note: event.text}}
            """;

    static final String CHARGE = """
            workflow: order
            states:
              New:
              Charging: {task: {run: charge, attempts: 2, backoff: 1s, timeout: 1h}}
              Paid: {final: true}
              Failed: {final: true}
              Canceled: {final: true}
            transitions:
              - {from: New, on: pay, emit: charging, to: Charging}
              - {from: New, after: 30m, do: act, to: Canceled}
              - {from: Charging, done: true, to: Paid}
              - {from: Charging, failed: true, to: Failed}
              - {from: Charging, on: cancel, to: Canceled}
            """;

    final ManualClock clock = new ManualClock();
    final MeterRegistry registry = new SimpleMeterRegistry();
    final AtomicInteger actions = new AtomicInteger();

    /** What listeners have heard. */
    final List<String> heard = new CopyOnWriteArrayList<>();

    TestDatabase database;
    private final List<WorkflowStore<?, ?, ?>> stores = new CopyOnWriteArrayList<>();

    abstract TestDatabase.Kind kind();

    @BeforeEach
    void openDatabase() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        database = new TestDatabase(kind());
    }

    @AfterEach
    void closeDatabase() {
        stores.forEach(WorkflowStore::close);
        if (database != null) {
            database.close();
        }
    }

    /** Binds each of these that the workflow names, and that {@code own} does not bind. */
    WorkflowDraft<String, String, Void> draft(String yaml, String... own) {
        WorkflowDraft<String, String, Void> draft =
                Workflows.parse(yaml).clock(clock).metrics(registry);
        Map<String, Runnable> usual = Map.of(
                "ready", () -> draft.guard("ready", call -> true),
                "act", () -> draft.action("act", call -> actions.incrementAndGet()),
                "charge", () -> draft.task("charge", attempt -> heard.add("charged " + attempt.id())));
        usual.forEach((name, bind) -> {
            if (yaml.contains(name) && !List.of(own).contains(name)) {
                bind.run();
            }
        });
        return draft.listener(new Listener<>() {
            @Override
            public void applied(InstanceView<String, Void> instance, Outcome.Applied<String, String> outcome) {
                heard.add(outcome.trigger() + ", now " + instance.state());
            }

            @Override
            public void emitted(InstanceView<String, Void> instance, String message) {
                heard.add("emitted " + message);
            }

            @Override
            public void lateResult(InstanceView<String, Void> instance, TaskResult<Void> result) {
                heard.add("late " + result.value() + " in " + instance.state());
            }
        });
    }

    WorkflowStore.Builder<String, String, Void> builder(WorkflowDraft<String, String, Void> draft, DataSource source) {
        return WorkflowStore.builder(draft.compile(), source)
                .pollInterval(Duration.ofMillis(20))
                .closeTimeout(Duration.ZERO);
    }

    WorkflowStore.Builder<String, String, Void> builder(WorkflowDraft<String, String, Void> draft) {
        return builder(draft, database.pool());
    }

    WorkflowStore<String, String, Void> open(WorkflowStore.Builder<String, String, Void> builder) {
        WorkflowStore<String, String, Void> store = builder.build();
        stores.add(store);
        return store;
    }

    /** A node without workers. */
    WorkflowStore<String, String, Void> store(WorkflowDraft<String, String, Void> draft) {
        return open(builder(draft).withoutWorkers());
    }

    WorkflowStore<String, String, Void> store(String yaml) {
        return store(draft(yaml));
    }

    static String state(WorkflowStore<String, String, Void> store, String id) {
        return store.find(id).orElseThrow().state();
    }

    static List<String> triggers(WorkflowStore<String, String, Void> store, String id) {
        return all(after -> store.queries().history(id, 100, after)).stream()
                .map(HistoryEntry::trigger)
                .toList();
    }

    static <T> List<T> all(Function<String, Page<T>> query) {
        Page<T> page = query.apply(null);
        List<T> items = new ArrayList<>(page.items());
        while (page.next().isPresent()) {
            page = query.apply(page.next().get());
            items.addAll(page.items());
        }
        return items;
    }

    double counted(String meter) {
        return registry.find(meter).counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    static <T> List<T> inThreads(int threads, IntFunction<T> work) {
        CompletableFuture<Void> go = new CompletableFuture<>();
        var results = IntStream.range(0, threads)
                .mapToObj(number -> go.thenApplyAsync(gone -> work.apply(number), task -> new Thread(task).start()))
                .toList();
        go.complete(null);
        return results.stream().map(CompletableFuture::join).toList();
    }

    /** Makes the database refuse the history rows of one id, after the snapshot has been written. */
    void rejectHistoryOf(String id) {
        rejectRowsOf("detent_history", id);
    }

    void rejectRowsOf(String table, String id) {
        database.execute(
                switch (kind()) {
                    case SQLITE ->
                        "CREATE TRIGGER no BEFORE INSERT ON " + table + " WHEN new.id = '" + id
                                + "' BEGIN SELECT RAISE(ABORT, 'no'); END";
                    case POSTGRESQL -> "ALTER TABLE " + table + " ADD CHECK (id <> '" + id + "') NOT VALID";
                    case MYSQL, MARIADB ->
                        "CREATE TRIGGER no BEFORE INSERT ON " + table + " FOR EACH ROW IF new.id = '" + id
                                + "' THEN SIGNAL SQLSTATE '45000'; END IF";
                });
    }

    /** Leaves the tasks' rows as a node does that claims them and dies, so that their attempts may have begun. */
    void claimTasksAndDie() {
        database.execute("UPDATE detent_work SET tries = tries + 1 WHERE kind = 'TASK'");
    }
}
