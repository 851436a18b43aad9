package dev.detent.dsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Instance;
import dev.detent.InstanceView;
import dev.detent.PermanentFailureException;
import dev.detent.Workflow;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Snapshots of format 1 restore whole, and their instances finish correctly. The files in {@code format-1} never
 * change.
 *
 * <p>A program that ran against the jars of commit 88c10b2, on a manual clock, took each order to the situation that
 * its id names, and wrote its snapshot to {@code snapshots.txt}. The orders are some of those in the database of {@code
 * ReleasedDatabaseTest}, which describes them. All are of version 1, except {@code held-upgraded}, {@code
 * timer-waiting} and the one whose id is not ASCII. {@code instances.txt} is what version 2 showed of each order on
 * that commit.
 */
class ReleasedSnapshotsTest {
    private static final Path FIXTURES = Path.of("src/test/resources/format-1");
    private static final Instant WRITTEN_AT = Instant.parse("2000-01-04T00:30:10Z");
    private static final Map<String, Map<String, Object>> PAYLOADS =
            Map.of("pay", Map.of("amount", new BigDecimal("20.00")), "ship", Map.of("carrier", "UPS"));

    /** For each id: the events that it still needs, and then its final state, total, receipt, carrier and reminders. */
    private static final List<List<String>> ENDS =
            """
            deferred      | pay pick box          | Shipped  | 21.250 | new-1  | ヤマト "運輸" | 1
            expired       |                       | Expired  | 0      |        |          | 1
            held          | release box ship      | Shipped  | 12.50  | reçu-1 | UPS      | 0
            held-upgraded | restart pick box ship | Shipped  | 12.50  | reçu-1 | UPS      | 0
            parallel      | box ship              | Shipped  | 12.50  | reçu-1 | UPS      | 0
            result-stored | pick box ship         | Shipped  | 12.50  | reçu-1 | UPS      | 0
            shipped       |                       | Shipped  | 12.50  | reçu-1 | DHL      | 0
            task-failed   | cancel                | Canceled | 12.50  |        |          | 0
            task-retry    | pick box ship         | Shipped  | 12.50  | new-2  | UPS      | 0
            task-waiting  | pick box ship         | Shipped  | 12.50  | new-1  | UPS      | 0
            timer-fired   |                       | Expired  | 0      |        |          | 1
            timer-overdue |                       | Expired  | 0      |        |          | 1
            timer-waiting |                       | Expired  | 0      |        |          | 1
            注文-é🙂         |                       | Expired  | 0      |        |          | 1
            """.lines().map(line -> cells(line)).toList();

    private final ManualClock clock = new ManualClock(WRITTEN_AT);
    private final Map<String, String> snapshots = new TreeMap<>();

    /** The key and the number of each attempt. */
    private final List<String> attempts = new ArrayList<>();

    @BeforeEach
    void readSnapshots() throws IOException {
        lines("snapshots.txt")
                .forEach(line -> snapshots.put(cells(line).get(0), cells(line).get(1)));
    }

    private Workflow<String, String, Void> version(int version) {
        return Workflows.load(FIXTURES.resolve("order-" + version + ".yaml"))
                .clock(clock)
                .action("expire", call -> {})
                .action("book", call -> {})
                .task("charge", attempt -> {
                    if (attempt.key().equals("8c63af11-a7d4-3efd-bc5d-c33cd541e2bc")) {
                        throw new PermanentFailureException("the card of task-failed is still refused");
                    }
                    attempts.add(attempt.key() + " " + attempt.number());
                    return Map.of("receipt", "new-" + attempt.number());
                })
                .compile();
    }

    /** Restores every order, and if asked restores it a second time from the snapshot that today's code writes. */
    private Map<String, Instance<String, String, Void>> restoreAll(boolean rewritten) {
        var orders = version(2);
        Map<String, Instance<String, String, Void>> instances = new TreeMap<>();
        snapshots.forEach((id, snapshot) -> instances.put(
                id, orders.restore(rewritten ? orders.restore(snapshot).snapshot() : snapshot)));
        return instances;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everySnapshotRestoresWhole(boolean rewritten) throws IOException {
        assertThat(restoreAll(rewritten).entrySet())
                .map(order -> row(order.getKey(), describe(order.getValue())))
                .containsExactlyElementsOf(lines("instances.txt"));
        assertThat(attempts).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyInstanceFinishesWithItsStoredTaskKey(boolean rewritten) {
        var instances = restoreAll(rewritten);
        Map<String, Map<String, Object>> before = new HashMap<>();
        instances.forEach((id, instance) -> before.put(id, instance.data()));

        instances.values().forEach(Instance::advance);
        assertThat(attempts).containsExactly("37add21d-5fec-3a1f-9cd0-1abb497352b2 1");
        assertThat(instances.get("timer-overdue").state()).isEqualTo("Expired");
        assertThat(instances.get("timer-fired").state()).isEqualTo("New");

        clock.advance(Duration.ofHours(2));
        instances.values().forEach(Instance::advance);
        assertThat(attempts)
                .containsExactly("37add21d-5fec-3a1f-9cd0-1abb497352b2 1", "22d068a5-b2fc-3ad8-a2cd-056ff66bd4aa 2");

        for (List<String> end : ENDS) {
            eventsOf(end)
                    .forEach(event -> instances
                            .get(end.get(0))
                            .fire(event, PAYLOADS.get(event))
                            .orThrow());
        }
        clock.advance(Duration.ofDays(3));
        instances.values().forEach(Instance::advance);

        assertThat(ENDS).map(end -> end.get(0)).containsExactlyElementsOf(instances.keySet());
        ENDS.forEach(end -> assertEnded(end, instances.get(end.get(0)), before.get(end.get(0))));
    }

    @Test
    void theVersionThatWroteASnapshotRestoresItWithoutAnUpgrade() {
        var held = version(1).restore(snapshots.get("held"));

        assertThat(held.states()).containsExactly("Held");
        assertThat(held.data()).doesNotContainKey("channel").containsEntry("receipt", "reçu-1");
        assertThat(held.fire("release").states()).containsExactly("Boxing", "Unbilled");
    }

    private static List<String> lines(String file) throws IOException {
        return Files.readAllLines(FIXTURES.resolve(file));
    }

    private static List<String> cells(String line) {
        return Stream.of(line.split("\\|")).map(String::strip).toList();
    }

    private static String row(Object... cells) {
        return Stream.of(cells).map(String::valueOf).collect(joining(" | "));
    }

    /** Describes an instance as the files that the release wrote do. */
    private static String describe(InstanceView<String, Void> instance) {
        String deadline = instance.nextDeadline().map(Instant::toString).orElse("-");
        return row(instance.revision(), instance.states(), deadline, new TreeMap<>(instance.data()));
    }

    /** Returns the events of a line of {@link #ENDS}. */
    private static List<String> eventsOf(List<String> end) {
        return end.get(1).isEmpty() ? List.of() : List.of(end.get(1).split(" "));
    }

    /** Asserts that the instance is as its line of {@link #ENDS} says, and has kept the rest of its data. */
    private static void assertEnded(List<String> end, InstanceView<String, Void> instance, Map<String, Object> before) {
        Map<String, Object> expected = new TreeMap<>(before);
        expected.put("total", new BigDecimal(end.get(3)));
        expected.put("receipt", end.get(4));
        expected.put("carrier", end.get(5));
        expected.put("reminders", Long.valueOf(end.get(6)));
        expected.put("gift", end.get(0).equals("deferred"));
        assertThat(instance.states()).as(end.get(0)).containsExactly(end.get(2));
        assertThat(instance.isDone()).as(end.get(0)).isTrue();
        assertThat(instance.data()).as(end.get(0)).isEqualTo(expected);
    }
}
