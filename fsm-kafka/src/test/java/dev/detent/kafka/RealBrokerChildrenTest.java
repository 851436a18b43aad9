package dev.detent.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.Attempt;
import dev.detent.PermanentFailureException;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parents and children in topics with different numbers of partitions, so that most families span several. */
class RealBrokerChildrenTest {
    private static final int ORDERS = 12;
    private static final Serde<String> IDS = Serdes.String();

    private final Workflow<String, String, Void> line = Workflows.parse("""
                    workflow: line
                    data: {sku: string}
                    states: {Picking: {task: {run: pick, undo: putBack}}, Open: , Shipped: {final: true},
                        Lost: {final: true}}
                    transitions:
                      - {from: Picking, done: true, if: "sku != 'slow'", to: Shipped}
                      - {from: Picking, done: true, to: Open}
                      - {from: Picking, failed: true, to: Lost}
                    """)
            .task("pick", this::call)
            .task("putBack", this::call)
            .compile();

    private final Workflow<String, String, Void> order =
            Workflows.parse("""
                    workflow: order
                    data: {skus: list}
                    states:
                      Fulfilling: {children: {workflow: line, each: skus, key: item, data: {sku: item}, failOn: Lost}}
                      Done: {final: true}
                      Failed: {final: true}
                    transitions: [{from: Fulfilling, done: true, to: Done}, {from: Fulfilling, failed: true,
                        to: Failed}]
                    """).child(line).compile();

    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final Map<String, StepOutcome> latest = new ConcurrentHashMap<>();
    private final List<DeadLetter> letters = new CopyOnWriteArrayList<>();

    private Object call(Attempt<Void> attempt) {
        if (attempt.data().get("sku").equals("gone")) {
            throw new PermanentFailureException("sold out");
        }
        return calls.add(attempt.task() + " " + attempt.id());
    }

    private void add(StreamsBuilder topology, Workflow<String, String, Void> workflow, String relative) {
        WorkflowStreams streams = WorkflowStreams.builder(
                        workflow, topology.stream(workflow.name(), Consumed.with(IDS, Input.serde())))
                .stores(Stores::inMemoryKeyValueStore)
                .inputTopicOf(relative, relative)
                .build();
        streams.outcomes().foreach(latest::put);
        streams.deadLetters().foreach((id, letter) -> letters.add(letter));
        streams.taskRequests()
                .mapValues(TaskWorker.of(workflow)::run)
                .to(workflow.name(), Produced.with(IDS, Input.serde()));
    }

    @Test
    void familiesFinishAreCanceledAndArePurgedAcrossPartitions(@TempDir Path folder) throws Exception {
        StreamsBuilder topology = new StreamsBuilder();
        add(topology, order, "line");
        add(topology, line, "order");
        try (Broker broker = new Broker(folder)) {
            Map<String, Object> client = Map.of("bootstrap.servers", broker.address);
            try (Admin admin = Admin.create(client)) {
                admin.createTopics(List.of(new NewTopic("order", 2, (short) 1), new NewTopic("line", 3, (short) 1)))
                        .all()
                        .get();
            }
            Properties config = new Properties();
            config.putAll(client);
            config.putAll(Map.of(
                    "application.id",
                    "families",
                    "processing.guarantee",
                    "exactly_once_v2",
                    "state.dir",
                    folder.resolve("state").toString()));
            try (var streams = new KafkaStreams(topology.build(), config);
                    var producer = new KafkaProducer<>(
                            client, IDS.serializer(), Input.serde().serializer())) {
                streams.start();
                runFamilies((id, input) -> producer.send(new ProducerRecord<>("order", id, input)));
            }
        }
    }

    private void runFamilies(BiConsumer<String, Input> send) {
        List<String> ids = IntStream.range(0, ORDERS)
                .mapToObj(number -> (number % 2 == 0 ? "good" : "bad") + number)
                .toList();
        ids.forEach(id -> send.accept(
                id,
                Input.startWith(
                        Map.of("skus", id.startsWith("good") ? List.of("a", "b", "c") : List.of("slow", "gone")))));

        await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> {
            assertThat(latest).hasSize(ORDERS + ORDERS / 2 * (3 + 2));
            assertThat(ids)
                    .allSatisfy(id ->
                            assertThat(latest.get(id).state()).isEqualTo(id.startsWith("good") ? "Done" : "Failed"));
            assertThat(latest.keySet()).filteredOn(id -> id.endsWith("/slow")).allSatisfy(id -> {
                assertThat(calls).filteredOn(call -> call.endsWith(id)).containsExactly("pick " + id, "putBack " + id);
            });
        });
        ids.stream().filter(id -> id.startsWith("good")).forEach(id -> send.accept(id, Input.purge()));

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(latest)
                        .allSatisfy((id, outcome) -> assertThat(outcome.kind() == StepOutcome.Kind.PURGED)
                                .as(id)
                                .isEqualTo(id.startsWith("good"))));
        assertThat(letters).isEmpty();
    }
}
