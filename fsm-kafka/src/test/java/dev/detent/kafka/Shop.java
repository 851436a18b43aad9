package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.Workflow;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.KeyValueStore;

/** The fixtures' workflow in a topology on RocksDB, with every record going through its serde. */
final class Shop implements AutoCloseable {
    static final Input PAY = Input.event("pay", Map.of("amount", 30));
    static final Path FIXTURES = Path.of("src/test/resources/fixtures/0.1");
    private static final Serde<String> TEXT = Serdes.String();

    final ManualClock clock = new ManualClock();

    /** Settings of Kafka Streams, to be changed before the topology is opened. */
    final Properties config = new Properties();

    /** What happens to the inputs between their topic and the workflow. */
    UnaryOperator<KStream<String, Input>> upstream = UnaryOperator.identity();

    /** Further settings of the workflow, to be changed before the topology is opened. */
    Consumer<WorkflowStreams.Builder<?, ?, ?>> settings = builder -> {};

    TopologyTestDriver kafka;
    TestInputTopic<String, byte[]> inputs;
    TestOutputTopic<String, StepOutcome> outcomes;
    TestOutputTopic<String, Message> messages;
    TestOutputTopic<String, TaskRequest> requests;
    TestOutputTopic<String, DeadLetter> letters;

    /** Whether the action {@code check} throws. */
    boolean broken;

    int checks;

    /** How long the action {@code check} takes. */
    Duration checkTime = Duration.ZERO;

    WorkflowDraft<String, String, Void> draft(UnaryOperator<String> edit) {
        try {
            return Workflows.parse(edit.apply(Files.readString(FIXTURES.resolve("order.yaml"))))
                    .clock(clock)
                    .action("check", call -> {
                        checks++;
                        clock.advance(checkTime);
                        if (broken) {
                            throw new IOException("down");
                        }
                    })
                    .task(
                            "charge",
                            attempt -> Map.of("receipt", "r-" + attempt.data().get("total")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void open() {
        open(draft(yaml -> yaml).compile());
    }

    void open(Workflow<?, ?, Void> workflow) {
        open(workflow, id -> null);
    }

    <C> void open(Workflow<?, ?, C> workflow, Function<String, C> contexts) {
        StreamsBuilder topology = new StreamsBuilder();
        KStream<String, Input> in = topology.stream("inputs", Input.consumed());
        var builder = WorkflowStreams.builder(workflow, upstream.apply(in))
                .contexts(contexts)
                .actionTimeout(Duration.ofMillis(1));
        settings.accept(builder);
        WorkflowStreams streams = builder.build();
        streams.outcomes().to("outcomes", Produced.with(TEXT, StepOutcome.serde()));
        streams.messages().to("messages", Produced.with(TEXT, Message.serde()));
        streams.taskRequests().to("requests", Produced.with(TEXT, TaskRequest.serde()));
        streams.deadLetters().to("letters", Produced.with(TEXT, DeadLetter.serde()));
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, "shop-" + UUID.randomUUID());
        config.put(StreamsConfig.STATE_DIR_CONFIG, "target/kafka-streams");
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        // Steps begin only in the first tenth of a transaction, which is measured in real time.
        config.put("transaction.timeout.ms", "600000");
        kafka = new TopologyTestDriver(topology.build(), config);
        inputs = kafka.createInputTopic(
                "inputs", TEXT.serializer(), Serdes.ByteArray().serializer());
        outcomes = output("outcomes", StepOutcome.serde());
        messages = output("messages", Message.serde());
        requests = output("requests", TaskRequest.serde());
        letters = output("letters", DeadLetter.serde());
    }

    private <T> TestOutputTopic<String, T> output(String topic, Serde<T> serde) {
        return kafka.createOutputTopic(topic, TEXT.deserializer(), serde.deserializer());
    }

    void send(String id, Input... sent) {
        for (Input input : sent) {
            inputs.pipeInput(id, Input.serde().serializer().serialize("inputs", input));
        }
    }

    /** Sends an input whose record has the given timestamp. */
    void sendAt(Instant timestamp, String id, Input input) {
        inputs.pipeInput(id, input.bytes(), timestamp);
    }

    /** Takes over the time and the stores of another shop, as a process does when a partition moves to it. */
    void takeOver(Shop other) {
        clock.advance(Duration.between(clock.instant(), other.clock.instant()));
        for (String store : List.of("instances", "deadlines", "keys", "version")) {
            KeyValueStore<Object, Object> own = kafka.getKeyValueStore("order-" + store);
            try (var all = other.kafka.getKeyValueStore("order-" + store).all()) {
                all.forEachRemaining(entry -> own.put(entry.key, entry.value));
            }
        }
    }

    /** Moves the clock, and lets the partition poll once. */
    void pass(Duration time) {
        clock.advance(time);
        kafka.advanceWallClockTime(Duration.ofMillis(100));
    }

    /** The outcomes since the last call, each as its id, kind and state. */
    List<String> news() {
        return outcomes.readKeyValuesToList().stream()
                .map(read -> read.key + " " + MessageText.kebabCase(read.value.kind()) + " " + read.value.state())
                .toList();
    }

    KeyValueStore<String, byte[]> instances() {
        return kafka.getKeyValueStore("order-instances");
    }

    KeyValueStore<Bytes, byte[]> deadlines() {
        return kafka.getKeyValueStore("order-deadlines");
    }

    KeyValueStore<Bytes, byte[]> keys() {
        return kafka.getKeyValueStore("order-keys");
    }

    String stored(String id) {
        return new String(instances().get(id), UTF_8);
    }

    @Override
    public void close() {
        if (kafka != null) {
            kafka.close();
        }
    }
}
