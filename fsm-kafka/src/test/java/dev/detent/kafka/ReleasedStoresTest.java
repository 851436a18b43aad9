package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.InstanceView;
import dev.detent.PermanentFailureException;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The stores of format 1 open whole, and their instances finish correctly with the records that were still in the
 * topics. {@link FixturesTest} covers each kind of record by itself. The files in {@code format-1} never change.
 *
 * <p>A program that ran a {@code TopologyTestDriver} against the jars of commit 88c10b2, on a manual clock and with
 * states timed, took each order to the situation that its id names. The program then wrote out both stores, with a bar
 * in place of a value's line break. {@code instances.txt} is what version 2 showed of each order on that commit.
 *
 * <ul>
 *   <li>The requests of {@code task-waiting}, and of {@code task-left}, which was then canceled, are in {@code
 *       requests.txt}. The worker's answer for {@code task-answered} is in {@code inputs.txt}.
 *   <li>The due steps of {@code timer-failing} and {@code result-stored} have failed, and are backing off.
 *   <li>Version 2 wrote {@code timer-waiting}, and the last revisions of {@code held-upgraded} and of the order whose
 * id is not ASCII. That order's messages are in {@code messages.txt}.
 * </ul>
 */
class ReleasedStoresTest {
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
            task-answered | pick box ship         | Shipped  | 12.50  | reçu-1 | UPS      | 0
            task-failed   | cancel                | Canceled | 12.50  |        |          | 0
            task-left     |                       | Canceled | 12.50  |        |          | 0
            task-retry    | pick box ship         | Shipped  | 12.50  | new-2  | UPS      | 0
            task-waiting  | pick box ship         | Shipped  | 12.50  | new-1  | UPS      | 0
            timer-failing |                       | Expired  | 0      |        |          | 1
            timer-fired   |                       | Expired  | 0      |        |          | 1
            timer-overdue |                       | Expired  | 0      |        |          | 1
            timer-waiting |                       | Expired  | 0      |        |          | 1
            注文-é🙂         |                       | Expired  | 0      |        |          | 1
            """.lines().map(line -> cells(line)).toList();

    @AutoClose
    private final Shop shop = new Shop();

    /** The id, the key and the number of each attempt that succeeded. */
    private final List<String> attempts = new ArrayList<>();

    private final Workflow<String, String, Void> orders = Workflows.load(FIXTURES.resolve("order-2.yaml"))
            .clock(shop.clock)
            .action("expire", call -> {})
            .action("book", call -> {})
            .task("charge", attempt -> {
                if (attempt.id().equals("task-failed")) {
                    throw new PermanentFailureException("the card is still refused");
                }
                attempts.add(row(attempt.id(), attempt.key(), attempt.number()));
                return Map.of("receipt", "new-" + attempt.number());
            })
            .compile();

    @BeforeEach
    void loadStores() throws IOException {
        shop.clock.advance(Duration.between(shop.clock.instant(), WRITTEN_AT));
        shop.open(orders);
        for (String line : lines("instances-store.txt")) {
            List<String> cells = cells(line);
            shop.instances().put(cells.get(0), (cells.get(1) + "\n" + cells.get(2)).getBytes(UTF_8));
        }
        for (String key : lines("deadlines-store.hex")) {
            shop.deadlines().put(Bytes.wrap(HexFormat.of().parseHex(key)), new byte[0]);
        }
    }

    /** Returns the instance as the manual says to read it: from the first line of its value in the store. */
    private InstanceView<String, Void> find(String id) {
        return orders.restore(shop.stored(id).lines().findFirst().orElseThrow());
    }

    private static <T> T valueOf(String line, Serde<T> serde) {
        return serde.deserializer().deserialize("topic", cells(line).get(1).getBytes(UTF_8));
    }

    private void answer(String id, TaskRequest request) {
        shop.send(id, TaskWorker.of(orders).run(id, request));
    }

    private void answerNewRequests() {
        shop.requests.readKeyValuesToList().forEach(request -> answer(request.key, request.value));
    }

    /** Moves the clock, and polls once for each instance, because a poll that is slow leaves work to the next. */
    private void pass(Duration time) {
        shop.clock.advance(time);
        ENDS.forEach(end -> shop.pass(Duration.ZERO));
    }

    @Test
    void everyInstanceHasItsStatesDataAndDeadline() throws IOException {
        assertThat(ENDS)
                .map(end -> row(end.get(0), describe(find(end.get(0)))))
                .containsExactlyElementsOf(lines("instances.txt"));
    }

    @Test
    void eachMessageHasTheSnapshotOfItsRevision() throws IOException {
        assertThat(lines("messages.txt"))
                .map(line -> valueOf(line, Message.serde()))
                .allMatch(message -> orders.restore(message.snapshot()).revision() == message.revision())
                .map(message -> row(
                        message.name(),
                        message.revision(),
                        message.position(),
                        orders.restore(message.snapshot()).data().get("notes")))
                .containsExactly(
                        "noted | 1 | 0 | [l'été \\ 🙂, первый]",
                        "indexed | 1 | 1 | [l'été \\ 🙂, первый]",
                        "noted | 2 | 0 | [l'été \\ 🙂, первый, 第二]",
                        "indexed | 2 | 1 | [l'été \\ 🙂, первый, 第二]");
    }

    @Test
    void onlyTheWorkThatIsDueRunsAtFirst() {
        pass(Duration.ZERO);

        assertThat(shop.news())
                .containsExactlyInAnyOrder(
                        "result-stored applied Fulfilling",
                        "timer-failing applied Expired",
                        "timer-overdue applied Expired");
        assertThat(shop.requests.readValuesToList())
                .map(TaskRequest::key)
                .doesNotContain("22d068a5-b2fc-3ad8-a2cd-056ff66bd4aa");
    }

    @Test
    void everyInstanceFinishesWithItsStoredTaskKey() throws IOException {
        Map<String, Map<String, Object>> before = new HashMap<>();
        ENDS.forEach(end -> before.put(end.get(0), find(end.get(0)).data()));

        lines("inputs.txt").forEach(line -> shop.send(cells(line).get(0), valueOf(line, Input.serde())));
        lines("requests.txt").forEach(line -> answer(cells(line).get(0), valueOf(line, TaskRequest.serde())));
        assertThat(shop.news())
                .containsExactly(
                        "task-answered applied Fulfilling",
                        "task-waiting applied Fulfilling",
                        "task-left late Canceled");
        pass(Duration.ofHours(2));
        answerNewRequests();
        assertThat(attempts)
                .containsExactly(
                        "task-waiting | 37add21d-5fec-3a1f-9cd0-1abb497352b2 | 1",
                        "task-left | c4e182f8-c94d-30e9-ba59-ed623717b998 | 1",
                        "task-retry | 22d068a5-b2fc-3ad8-a2cd-056ff66bd4aa | 2");
        for (List<String> end : ENDS) {
            for (String event : eventsOf(end)) {
                shop.send(end.get(0), Input.event(event, PAYLOADS.get(event)));
                answerNewRequests();
            }
        }
        pass(Duration.ofDays(3));

        ENDS.forEach(end -> assertEnded(end, find(end.get(0)), before.get(end.get(0))));
        assertThat(shop.outcomes.readValuesToList()).map(StepOutcome::kind).doesNotContain(StepOutcome.Kind.REFUSED);
        assertThat(shop.letters.readValuesToList()).isEmpty();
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
