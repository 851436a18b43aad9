package dev.detent.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.InstanceView;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.TestProcess;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Kills real processes that run the order saga, lets another node finish, and audits the calls to the services. */
@ParameterizedClass
@MethodSource("dev.detent.jdbc.TestDatabase#kinds")
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KilledSagaTest {
    private static final int KILLS = 5;

    private final List<String> lines = Collections.synchronizedList(new ArrayList<>());
    private final List<TestDatabase> databases = new ArrayList<>();

    @Parameter
    private TestDatabase.Kind kind;

    private Process process;

    @AfterEach
    void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
        databases.forEach(TestDatabase::close);
    }

    private TestDatabase database() {
        databases.add(new TestDatabase(kind));
        return databases.get(databases.size() - 1);
    }

    /** Reads the lines of the process up to the first that passes the test, and returns that line. */
    private String readUntil(Predicate<String> isLast) {
        return process.inputReader()
                .lines()
                .peek(lines::add)
                .filter(isLast)
                .findFirst()
                .orElseThrow(() -> new AssertionError("the process ended early: " + lines));
    }

    /** Sends SIGKILL through the process's handle, which leaves the pipe open with all that the process printed. */
    private void kill() {
        process.toHandle().destroyForcibly();
        process.inputReader().lines().forEach(lines::add);
        process.onExit().join();
    }

    /** Has the process run an order, and returns false if that order ended before it came to its stop. */
    private boolean reaches(SagaProcess.Stop stop) throws IOException {
        process.outputWriter().write(stop.line() + "\n");
        process.outputWriter().flush();
        String stopped = "stopped " + stop.id();
        return readUntil(Set.of(stopped, "finished " + stop.id())::contains).equals(stopped);
    }

    /**
     * One process stands still before and after each commit, each time in another database, and is then killed. The
     * number of commits depends on how the children interleave, so the stops go on until an order ends before its stop.
     */
    @ParameterizedTest
    @CsvSource({"tea, Completed", "'vase,tea', Canceled"})
    void aKillAtAnyCommitLosesNothing(String skus, String end) throws IOException {
        process = TestProcess.start(SagaProcess.class, List.of("stops"));
        Map<SagaProcess.Stop, TestDatabase> stops = new LinkedHashMap<>();
        SagaProcess.Stop last;
        do {
            int point = stops.size();
            TestDatabase database = database();
            last = new SagaProcess.Stop(database.url(), List.of(skus.split(",")), 1 + point / 2, point % 2 == 1);
            stops.put(last, database);
        } while (reaches(last));
        kill();

        TestDatabase unstopped = stops.get(last);
        assertNoWorkIsLeft(unstopped);
        List<String> steps = unstopped.rows("SELECT DISTINCT id, revision FROM detent_history");
        assertThat(last.commit()).isGreaterThan(steps.size() / 2);
        stops.forEach((stop, database) -> assertThat(finishAndAudit(database))
                .as(stop.id())
                .isEqualTo(stop.commit() == 1 && !stop.isAfter() ? List.of() : List.of(end)));
    }

    @Test
    void killsAtRandomUnderLoadLoseNothing() throws IOException {
        TestDatabase database = database();
        Random random = new Random(18);

        for (int node = 0; node < KILLS; node++) {
            AtomicInteger calls = new AtomicInteger(60 + random.nextInt(200));
            process = TestProcess.start(SagaProcess.class, List.of("load", database.url(), "" + node));
            // A node could otherwise spend all its calls on the orders that the node before it has left.
            readUntil(("started " + node + "-20")::equals);
            readUntil(line -> line.startsWith("call ") && calls.decrementAndGet() == 0);
            kill();
        }

        assertThat(finishAndAudit(database)).contains("Completed", "Canceled").hasSizeGreaterThan(100);
    }

    /** Returns the final state of each order. */
    private List<String> finishAndAudit(TestDatabase database) {
        ManualClock clock = new ManualClock();
        clock.advance(Duration.ofDays(KILLS));
        try (var pool = TestDatabase.pool(database.url());
                var orders = SagaProcess.builder(pool, clock, lines::add)
                        .withoutWorkers()
                        .build()) {
            orders.runDueWork();
            assertNoWorkIsLeft(database);
            var children = orders.child(OrderSaga.workflow(clock, attempt -> {}).child("order-line"));
            for (String id : idsOf(database, "order-line")) {
                InstanceView<String, Void> line = children.find(id).orElseThrow();
                assertThat(line.isDone()).as(id).isTrue();
                assertThat(orders.find(line.parentId().orElseThrow())).isPresent();
                assertUndone(id, "pick", "putBack", line.isCanceled() || line.isIn("Lost"));
            }
            return idsOf(database, "order-saga").stream()
                    .map(id -> {
                        InstanceView<String, Void> order = orders.find(id).orElseThrow();
                        assertThat(order.isDone()).as(id).isTrue();
                        assertUndone(id, "charge", "refund", order.isIn("Canceled"));
                        assertUndone(id, "reserve", "release", order.isIn("Canceled"));
                        return order.state();
                    })
                    .toList();
        }
    }

    private static void assertNoWorkIsLeft(TestDatabase database) {
        assertThat(database.rows(
                        "SELECT id, kind FROM detent_work UNION ALL SELECT id, group_name FROM detent_child_group"))
                .isEmpty();
    }

    private static List<String> idsOf(TestDatabase database, String workflow) {
        return database.rows("SELECT id FROM detent_instance WHERE workflow = '" + workflow + "'");
    }

    /** Checks that the task and its undo had one key, and that the undo came last or, if it is not wanted, never. */
    private void assertUndone(String id, String task, String undo, boolean isWanted) {
        List<String[]> calls = lines.stream()
                .filter(line -> line.startsWith("call " + id + " " + task + " ")
                        || line.startsWith("call " + id + " " + undo + " "))
                .map(line -> line.split(" "))
                .toList();
        String names = calls.stream().map(call -> call[2] + " ").collect(joining());
        assertThat(calls.stream().map(call -> call[3]).distinct()).as(id).hasSizeLessThanOrEqualTo(1);
        assertThat(names).as(id).matches(isWanted ? "|(" + task + " )*(" + undo + " )+" : "(" + task + " )+");
    }
}
