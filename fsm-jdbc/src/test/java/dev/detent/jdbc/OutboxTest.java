package dev.detent.jdbc;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutboxTest extends OnEachDatabase {
    private final List<Message> delivered = new CopyOnWriteArrayList<>();

    private List<String> namesFor(String id) {
        return delivered.stream()
                .filter(message -> message.id().equals(id))
                .map(Message::name)
                .toList();
    }

    @Test
    void messagesWaitForAStoreWithAnOutboxAndCarryTheirStep() {
        var writer = store(ORDER);
        writer.start("17");
        Stream.of("pay", "ship").forEach(event -> writer.fire("17", event));
        writer.runDueWork();
        open(builder(draft(ORDER)).withoutWorkers().outbox(delivered::add)).runDueWork();

        assertThat(delivered)
                .extracting(Message::name, Message::revision, Message::position)
                .containsExactly(tuple("paid", 1L, 0), tuple("booked", 1L, 1), tuple("shipped", 2L, 0));
        assertThat(delivered.get(0).snapshot()).contains("\"states\":[\"Paid\"]");
        assertThat(database.rows("SELECT item FROM detent_work")).isEmpty();
    }

    @Test
    void aMessageAndTheRepeatOfItsEventKeepTheirFieldsAndTypes() {
        String yaml = """
            events: {pay: {at: timestamp, total: decimal, note: string}}
            states: A
            transitions:
              - from: A
                on: pay
                emit: [seen, {paid: {at: event.at, lines: "[{total: event.total, n: 1}]", note: event.note}}]
            """;
        Map<String, Object> sent = Map.of("at", Instant.EPOCH, "total", 5, "note", "\0");
        var writer = store(yaml);
        writer.start("17");
        var first = writer.fireOnce("17", "key", "pay", sent).orThrow();

        var repeat = writer.fireOnce("17", "key", "pay", sent).orThrow();
        open(builder(draft(yaml)).withoutWorkers().outbox(delivered::add)).runDueWork();

        assertThat(repeat.messages()).isEqualTo(first.messages());
        assertThat(delivered)
                .extracting(Message::payload)
                .containsExactly(
                        Map.of(),
                        Map.of(
                                "at",
                                Instant.EPOCH,
                                "lines",
                                List.of(Map.of("total", BigDecimal.valueOf(5), "n", 1L)),
                                "note",
                                "\0"));
    }

    @Test
    void manyNodesDeliverEachInstancesMessagesInOrder() {
        String chatty = "states: A\ntransitions: {from: A, on: say, emit: [one, two]}";
        var nodes = IntStream.range(0, 3)
                .mapToObj(node -> open(builder(draft(chatty)).outbox(delivered::add)))
                .toList();
        inThreads(6, id -> {
            nodes.get(0).start("" + id);
            return IntStream.range(0, 12)
                    .mapToObj(n -> nodes.get(n % 3).fire("" + id, "say"))
                    .toList();
        });

        await().until(() -> delivered.size() >= 6 * 24);
        assertThat(delivered.stream().collect(groupingBy(Message::id)).values())
                .allSatisfy(messages -> assertThat(messages)
                        .map(message -> 2 * message.revision() + message.position())
                        .containsExactlyElementsOf(
                                LongStream.range(2, 26).boxed().toList()));
    }

    @Test
    void aMessageThatFailsHoldsBackOnlyItsOwnInstanceAlsoWhileItIsParked() {
        AtomicBoolean broken = new AtomicBoolean(true);
        var store = open(builder(draft(ORDER)).withoutWorkers().parkAfter(2).outbox(message -> {
            if (broken.get() && message.id().equals("17")) {
                throw new IOException("the broker is down");
            }
            delivered.add(message);
        }));
        for (String id : List.of("17", "18")) {
            store.start(id);
            store.fire(id, "pay");
        }
        store.runDueWork();
        assertThat(store.queries().parked(10, null).items()).isEmpty();
        clock.advance(Duration.ofSeconds(1));
        store.runDueWork();
        store.fire("17", "ship");
        clock.advance(Duration.ofDays(1));
        store.runDueWork();
        broken.set(false);

        assertThat(namesFor("17")).isEmpty();
        assertThat(namesFor("18")).containsExactly("paid", "booked");
        assertThat(counted("fsm.parked")).isEqualTo(1);
        assertThat(store.purge(Duration.ZERO)).isZero();

        assertThat(store.retryParked("17")).isEqualTo(1);
        store.runDueWork();
        assertThat(namesFor("17")).containsExactly("paid", "booked", "shipped");
        assertThat(store.purge(Duration.ZERO)).isEqualTo(1);
    }
}
