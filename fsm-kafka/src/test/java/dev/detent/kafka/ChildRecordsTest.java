package dev.detent.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.internals.InMemoryKeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.internals.InMemoryKeyValueStore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the records of a family cost, and what happens if they cannot be sent. */
class ChildRecordsTest {
    private static final Serde<String> IDS = Serdes.String();

    private static final Workflow<String, String, Void> LINE =
            Workflows.parse("""
            workflow: line
            states: {Open: , Shipped: {final: true}}
            transitions: {from: Open, on: ship, to: Shipped}
            """).compile();

    private static final Workflow<String, String, Void> ORDER =
            Workflows.parse("""
            workflow: order
            data: {skus: list}
            states: {Fulfilling: {children: {workflow: line, each: skus}}, Done: {final: true}}
            transitions: {from: Fulfilling, done: true, to: Done}
            """).child(LINE).compile();

    private final Map<String, StepOutcome> latest = new LinkedHashMap<>();
    private final List<DeadLetter> letters = new ArrayList<>();
    private final StreamsBuilder topology = new StreamsBuilder();
    private Function<String, KeyValueBytesStoreSupplier> stores = Stores::inMemoryKeyValueStore;

    @TempDir
    private Path folder;

    @AutoClose
    private TopologyTestDriver kafka;

    private void add(Workflow<String, String, Void> workflow, String... relatives) {
        var builder = WorkflowStreams.builder(
                        workflow, topology.stream(workflow.name(), Consumed.with(IDS, Input.serde())))
                .stores(stores);
        Stream.of(relatives).forEach(name -> builder.inputTopicOf(name, name));
        WorkflowStreams streams = builder.build();
        streams.outcomes().foreach(latest::put);
        streams.deadLetters().foreach((id, letter) -> letters.add(letter));
    }

    private void open() {
        Properties config = new Properties();
        config.putAll(Map.of(
                "application.id", "app", "processing.guarantee", "exactly_once_v2", "state.dir", folder.toString()));
        // Steps begin only in the first tenth of a transaction, which is measured in real time.
        config.put("transaction.timeout.ms", "600000");
        kafka = new TopologyTestDriver(topology.build(), config);
    }

    private void send(String topic, String id, Input input) {
        kafka.createInputTopic(topic, IDS.serializer(), Input.serde().serializer())
                .pipeInput(id, input);
    }

    /** The property {@code detent.children} sets the larger number of children. */
    @Test
    void tenTimesTheChildrenWriteTenTimesTheBytes() {
        int many = Integer.getInteger("detent.children", 500);
        add(ORDER, "line");
        add(LINE, "order");
        open();

        double few = bytesWrittenFor(many / 10);

        assertThat(bytesWrittenFor(many) / few).isBetween(8.0, 11.5);
    }

    /** Returns the size of the keys and the values in the changelogs and the input topics. */
    private long bytesWrittenFor(int children) {
        String id = "%06d".formatted(children);
        send("order", id, Input.startWith(Map.of("skus", Collections.nCopies(children, "tea"))));
        latest.keySet().stream()
                .filter(child -> child.startsWith(id + "/"))
                .toList()
                .forEach(child -> send("line", child, Input.event("ship")));
        assertThat(latest.get(id).state()).isEqualTo("Done");
        long bytes = kafka.producedTopicNames().stream()
                .flatMap(topic -> kafka
                        .createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                        .readKeyValuesToList()
                        .stream())
                .mapToLong(entry -> entry.key.length + (entry.value == null ? 0 : entry.value.length))
                .sum();
        System.out.printf("Kafka: %d children write %d bytes%n", children, bytes);
        return bytes;
    }

    @Test
    void aFailedReadOfTheChildrenGoesToKafkaStreamsAndIsNoDeadLetter() {
        stores = name -> name.endsWith("-children") ? unscannable(name) : Stores.inMemoryKeyValueStore(name);
        add(ORDER, "line");
        add(LINE, "order");
        open();
        send("order", "o", Input.startWith(Map.of("skus", List.of("tea"))));
        String child = latest.keySet().stream()
                .filter(id -> id.startsWith("o/"))
                .findFirst()
                .orElseThrow();

        assertThatThrownBy(() -> send("line", child, Input.event("ship"))).hasStackTraceContaining("the disk failed");
        assertThat(letters).isEmpty();
    }

    private static KeyValueBytesStoreSupplier unscannable(String name) {
        return new InMemoryKeyValueBytesStoreSupplier(name) {
            @Override
            public KeyValueStore<Bytes, byte[]> get() {
                return new InMemoryKeyValueStore(name) {
                    @Override
                    public <S extends Serializer<P>, P> KeyValueIterator<Bytes, byte[]> prefixScan(
                            P prefix, S serializer) {
                        throw new ProcessorStateException("the disk failed");
                    }
                };
            }
        };
    }

    @Test
    void aParentWithoutTheTopicOfItsChildrenIsRefused() {
        assertThatThrownBy(() -> add(ORDER)).hasMessageContaining("inputTopicOf", "'line'");
    }

    @Test
    void aChildWithoutTheTopicOfItsParentDoesNotStartAndSaysWhy() {
        add(ORDER, "line");
        add(LINE);
        open();

        send("order", "o", Input.startWith(Map.of("skus", List.of("tea"))));

        assertThat(latest).containsOnlyKeys("o");
        assertThat(letters).singleElement().asString().contains("inputTopicOf");
    }

    @Test
    void aChildThatOutlivesItsPurgedParentIsPurgedWhenItEndsAndIsNotAdopted() {
        add(Workflows.parse("""
        workflow: order
        states: {Open: {children: {workflow: line, onExit: abandon}}, Left: {final: true}, Failed: }
        transitions: [{from: Open, on: leave, to: Left}, {from: Open, failed: true, to: Failed}]
        """).child(LINE).compile(), "line");
        add(LINE, "order");
        open();

        Stream.of(Input.start(), Input.event("leave"), Input.purge(), Input.start())
                .forEach(input -> send("order", "o", input));
        assertThat(latest.get("o").state()).isEqualTo("Failed");
        String child = latest.keySet().stream()
                .filter(id -> id.startsWith("o/"))
                .findFirst()
                .orElseThrow();
        send("line", child, Input.event("ship"));

        assertThat(latest.get(child).kind()).isEqualTo(StepOutcome.Kind.PURGED);
        assertThat(kafka.getKeyValueStore("line-instances").get(child)).isNull();
    }
}
