package dev.detent.bench.kafka;

import dev.detent.bench.harness.Named;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Sends every order an event, and reads the outcomes of an earlier round. JMH extends this class. */
@State(Scope.Thread)
@SuppressWarnings({"NullAway.Init", "FutureReturnValueIgnored"}) // A lost input shows as a missing outcome.
public class KafkaBenchmark {
    private static final int ORDERS = 20_000;

    /** Rounds under way, so that the stream thread has work while the consumer waits for a commit. */
    private static final int AHEAD = 3;

    @Param("exactly-once")
    String workload;

    @Param("detent")
    String subject;

    private Path folder;
    private EmbeddedKafka broker;
    private KafkaStreams streams;
    private KafkaProducer<String, String> producer;
    private KafkaConsumer<String, String> consumer;
    private long rounds;
    private long outcomes;

    @Setup
    public void start() throws IOException, InterruptedException, ExecutionException {
        folder = Files.createTempDirectory("detent-kafka");
        broker = EmbeddedKafka.onFreePorts(folder);
        Map<String, Object> client = Map.of("bootstrap.servers", broker.address);
        try (Admin admin = Admin.create(client)) {
            admin.createTopics(Stream.of(KafkaSubject.INPUTS, KafkaSubject.OUTCOMES)
                            .map(topic -> new NewTopic(topic, 1, (short) 1))
                            .toList())
                    .all()
                    .get();
        }
        StreamsBuilder topology = new StreamsBuilder();
        Named.find(KafkaGroup.SUBJECTS, subject).addTo(topology);
        Properties config = new Properties();
        config.put("bootstrap.servers", broker.address);
        config.put("application.id", "orders");
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("state.dir", folder.resolve("state").toString());
        streams = new KafkaStreams(topology.build(), config);
        streams.start();
        producer = new KafkaProducer<>(client, new StringSerializer(), new StringSerializer());
        consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", broker.address, "isolation.level", "read_committed"),
                new StringDeserializer(),
                new StringDeserializer());
        consumer.assign(List.of(new TopicPartition(KafkaSubject.OUTCOMES, 0)));
        consumer.seekToBeginning(List.of());
        while (rounds < AHEAD) {
            sendRound();
        }
    }

    @Benchmark
    @OperationsPerInvocation(ORDERS)
    public void round() {
        sendRound();
        readRounds(rounds - AHEAD);
    }

    private void sendRound() {
        String input = KafkaSubject.input(rounds++);
        for (int order = 0; order < ORDERS; order++) {
            producer.send(new ProducerRecord<>(KafkaSubject.INPUTS, "order-" + order, input));
        }
    }

    private void readRounds(long count) {
        while (outcomes < count * ORDERS) {
            ConsumerRecords<String, String> read = consumer.poll(Duration.ofMinutes(1));
            if (read.isEmpty() && read.nextOffsets().isEmpty()) {
                throw new IllegalStateException(subject + " has stopped after " + outcomes + " outcomes");
            }
            read.forEach(outcome -> {
                if (!outcome.value().contains("\"revision\":" + outcomes++ / ORDERS)) {
                    throw new IllegalStateException(subject + " gave a wrong outcome: " + outcome);
                }
            });
        }
    }

    @TearDown
    public void stop() throws IOException {
        try {
            readRounds(rounds);
        } finally {
            producer.close();
            consumer.close();
            streams.close();
            broker.close();
            Utils.delete(folder.toFile());
        }
    }
}
