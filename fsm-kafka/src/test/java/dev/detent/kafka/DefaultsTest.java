package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Nothing is lost for want of a setting. */
class DefaultsTest {
    @AutoClose
    private final Shop shop = new Shop();

    @Test
    void whatComesOfAnOldInputHasTheTimeOfItsStep() {
        Instant opened = Instant.now().minusMillis(1);
        shop.open();
        Instant old = opened.minus(Duration.ofDays(8));
        Stream.of(Input.start(), PAY, Input.start()).forEach(input -> shop.inputs.pipeInput("a", input.bytes(), old));

        assertThat(Stream.of(shop.requests, shop.messages, shop.outcomes, shop.letters))
                .allSatisfy(
                        topic -> assertThat(topic.readRecord().getRecordTime()).isAfter(opened));
    }

    @Test
    void theChangelogRecordsOfAnInputFromTheFutureHaveTheTimeOfItsStep() {
        shop.open();
        shop.sendAt(Instant.now().plus(Duration.ofHours(2)), "a", Input.start());

        assertThat(shop.kafka.producedTopicNames())
                .filteredOn(topic -> topic.endsWith("-changelog"))
                .flatMap(topic -> shop.kafka
                        .createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                        .readRecordsToList())
                .isNotEmpty()
                .allSatisfy(record -> assertThat(record.getRecordTime()).isBeforeOrEqualTo(Instant.now()));
    }

    @Test
    void deadLettersThatNobodyKeepsAreLoggedWithTheirSourceAndCounted() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        StreamsBuilder topology = new StreamsBuilder();
        WorkflowStreams.builder(
                        shop.draft(yaml -> yaml).metrics(registry).compile(),
                        topology.stream("inputs", Consumed.with(Serdes.String(), Input.serde())))
                .stores(Stores::inMemoryKeyValueStore)
                .build();
        shop.config.put("processing.guarantee", "exactly_once_v2");
        shop.config.put("state.dir", "target/kafka-streams");
        shop.broken = true;

        try (TopologyTestDriver kafka = new TopologyTestDriver(topology.build(), shop.config);
                CapturedLog log = new CapturedLog()) {
            var inputs = kafka.createInputTopic(
                    "inputs", new StringSerializer(), Input.serde().serializer());
            Stream.of(PAY, Input.start(), PAY, PAY).forEach(input -> inputs.pipeInput("a", input));

            assertThat(log.lines())
                    .zipSatisfy(
                            List.of(
                                    "(unknown-id) from inputs-0 at offset 0",
                                    "(step-failed) from inputs-0 at offset 2",
                                    "(step-failed) from inputs-0 at offset 3"),
                            (line, expected) -> assertThat(line).contains("order 'a'", expected));
        }
        assertThat(Stream.of("unknown-id", "step-failed", "malformed"))
                .map(why -> registry.get("fsm.dead.letters")
                        .tags("workflow", "order", "why", why)
                        .counter()
                        .count())
                .containsExactly(1.0, 2.0, 0.0);
    }

    @Test
    void theFirstMessageAndTheFirstRequestThatNoStreamTakesAreLogged() {
        StreamsBuilder topology = new StreamsBuilder();
        WorkflowStreams.of(
                shop.draft(yaml -> yaml).compile(),
                topology.stream("inputs", Consumed.with(Serdes.String(), Input.serde())));
        shop.open();
        shop.config.put("application.id", "no-streams-" + UUID.randomUUID());

        try (TopologyTestDriver kafka = new TopologyTestDriver(topology.build(), shop.config);
                CapturedLog log = new CapturedLog()) {
            shop.send("a", Input.start(), PAY);
            assertThat(log.lines()).isEmpty();

            var inputs = kafka.createInputTopic(
                    "inputs", new StringSerializer(), Input.serde().serializer());
            for (String id : List.of("a", "b")) {
                Stream.of(Input.start(), PAY).forEach(input -> inputs.pipeInput(id, input));
            }
            assertThat(log.lines())
                    .containsExactly(
                            "order: its messages are discarded, since the topology does not use messages()",
                            "order: its tasks do not run, since the topology does not use taskRequests()");
        }
    }

    @Test
    void aStoreThatWouldDropInstancesFailsTheBuild() {
        KStream<String, Input> inputs = new StreamsBuilder().stream("inputs");
        var builder = WorkflowStreams.builder(shop.draft(yaml -> yaml).compile(), inputs)
                .stores(name -> Stores.lruMap(name, 100));

        assertThatIllegalArgumentException().isThrownBy(builder::build).withMessageContaining("keeps every entry");
    }

    @Test
    void theInputsThatOneRecordBecomesAreTakenTogether() {
        shop.upstream = inputs -> inputs.flatMapValues(input -> List.of(Input.start(), input));
        shop.open();
        shop.send("a", PAY);

        assertThat(shop.news()).containsExactly("a started New", "a applied Charging");
    }
}
