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

    /** Runs a process until it prints a line that passes the test, and then sends it SIGKILL. */
    private void runUntil(List<String> arguments, Predicate<String> isTime) throws IOException {
        process = TestProcess.start(SagaProcess.class, arguments);
        assertThat(process.inputReader().lines().peek(lines::add).anyMatch(isTime))
                .as("%s", lines)
                .isTrue();
        // The handle's way leaves the pipe open, with all that the process had printed.
        process.toHandle().destroyForcibly();
        process.inputReader().lines().forEach(lines::add);
        process.onExit().join();
    }

    /** One process stands still before and after each commit, each time in another database, and is then killed. */
    @ParameterizedTest
    @CsvSource({"tea, Completed", "'vase,tea', Canceled"})
    void aKillAtAnyCommitLosesNothing(String skus, String end) throws IOException {
        List<String> order = List.of(skus.split(","));
        int commits = SagaProcess.run(
                new SagaProcess.Stop(database().url(), order, Integer.MAX_VALUE, false), call -> {}, () -> {});
        assertThat(commits)
                .isGreaterThanOrEqualTo(Integer.parseInt(databases
                                .get(0)
                                .rows("SELECT COUNT(*) FROM (SELECT DISTINCT id, revision FROM detent_history) steps")
                                .get(0))
                        / 2);
        Map<SagaProcess.Stop, TestDatabase> stops = new LinkedHashMap<>();
        for (int point = 2; point < 2 * (commits + 1); point++) {
            TestDatabase database = database();
            stops.put(new SagaProcess.Stop(database.url(), order, point / 2, point % 2 == 1), database);
        }

        runUntil(
                stops.keySet().stream()
                        .flatMap(stop -> stop.arguments().stream())
                        .toList(),
                "ready"::equals);

        // The order of the two children varies, so a run may have a commit or two fewer than the first had.
        assertThat(lines)
                .containsAll(stops.keySet().stream()
                        .filter(stop -> stop.commit() <= commits - 2)
                        .map(stop -> "stopped " + stop.id())
                        .toList());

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
            runUntil(
                    List.of("load", database.url(), "" + node),
                    line -> line.startsWith("call ") && calls.decrementAndGet() == 0);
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
            assertThat(database.rows(
                            "SELECT id, kind FROM detent_work UNION ALL SELECT id, group_name FROM detent_child_group"))
                    .isEmpty();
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
