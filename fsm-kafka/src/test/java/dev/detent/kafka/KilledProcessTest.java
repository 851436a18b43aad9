package dev.detent.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Two processes share four partitions of a real broker, and one is killed in the middle of a transaction. */
class KilledProcessTest {
    private static final int PARTITIONS = 4;
    private static final int ADDS = 25;
    private static final List<String> IDS =
            IntStream.range(0, 40).mapToObj(number -> "t-" + number).toList();

    /** After a failure, the nodes' logs are here. */
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private final List<Process> nodes = new ArrayList<>();
    private Broker broker;

    @BeforeEach
    void startBroker() throws Exception {
        broker = new Broker(folder);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address))) {
            admin.createTopics(Stream.of("inputs", "outcomes", "messages", "letters")
                            .map(topic -> new NewTopic(topic, PARTITIONS, (short) 1))
                            .toList())
                    .all()
                    .get();
        }
    }

    @AfterEach
    void stop() {
        nodes.forEach(node -> node.destroyForcibly().onExit().join());
        if (broker != null) {
            broker.close();
        }
    }

    @Test
    void eachOutcomeIsCommittedOnceAndInOrderAndTheDeadNodesTimersFire() throws Exception {
        Process doomed = launch("doomed");
        Process survivor = launch("survivor");
        await("both nodes to have two partitions").until(() -> hasTwo("doomed") && hasTwo("survivor"));
        try (var producer = new KafkaProducer<>(
                        Map.of("bootstrap.servers", broker.address),
                        new StringSerializer(),
                        Input.serde().serializer());
                var outcomes = new Topic<>("outcomes", StepOutcome.serde(), "read_committed");
                var everything = new Topic<>("outcomes", StepOutcome.serde(), "read_uncommitted");
                var messages = new Topic<>("messages", Message.serde(), "read_committed");
                var letters = new Topic<>("letters", DeadLetter.serde(), "read_committed")) {
            IDS.forEach(id -> producer.send(new ProducerRecord<>("inputs", id, Input.start())));
            messages.awaitEach("its timer to be armed", seen -> !seen.isEmpty());
            assertThat(IDS)
                    .map(id -> messages.of(id).get(0).snapshot())
                    .anyMatch(snapshot -> snapshot.contains("doomed"))
                    .anyMatch(snapshot -> snapshot.contains("survivor"));

            for (int n = 1; n <= ADDS; n++) {
                Input add = Input.event("add", Map.of("n", n));
                IDS.forEach(id -> producer.send(new ProducerRecord<>("inputs", id, add)));
            }
            String victim = await("the doomed node to hang")
                    .until(() -> lastLineOf("doomed"), line -> line.startsWith(Node.HANGING))
                    .substring(Node.HANGING.length());
            await("its uncommitted outcome to reach the broker")
                    .until(() -> everything.poll().of(victim).stream().anyMatch(KilledProcessTest::isFatal));
            doomed.destroyForcibly().waitFor();
            outcomes.awaitEach("its last event", seen -> seen.size() > ADDS);

            survivor.outputWriter().append("later\n").flush();
            messages.awaitEach("its timer to fire", seen -> seen.size() > 1);
            IDS.forEach(id -> producer.send(new ProducerRecord<>("inputs", id, Input.purge())));
            Predicate<List<StepOutcome>> purged =
                    seen -> seen.stream().anyMatch(outcome -> outcome.kind() == StepOutcome.Kind.PURGED);
            outcomes.awaitEach("its purge", purged);
            everything.awaitEach("its purge", purged);

            assertThat(IDS).allSatisfy(id -> {
                assertThat(outcomes.of(id)).map(KilledProcessTest::describe).isEqualTo(expected());
                assertThat(messages.of(id)).map(Message::name).containsExactly("armed", "expired");
            });
            assertThat(letters.poll().seen).isEmpty();
            assertThat(everything.of(victim))
                    .as("the step that was under way was taken again")
                    .filteredOn(KilledProcessTest::isFatal)
                    .hasSizeGreaterThan(1);
        }
    }

    private static boolean isFatal(StepOutcome outcome) {
        return outcome.revision() == Node.FATAL_REVISION;
    }

    private static String describe(StepOutcome outcome) {
        return outcome.revision() + " " + outcome.kind() + " "
                + outcome.trigger().orElse("-");
    }

    private static List<String> expected() {
        List<String> expected = new ArrayList<>(List.of("0 STARTED (start)"));
        IntStream.rangeClosed(1, ADDS).forEach(revision -> expected.add(revision + " APPLIED add"));
        expected.add((ADDS + 1) + " APPLIED after 1h");
        expected.add((ADDS + 1) + " PURGED -");
        return expected;
    }

    private Process launch(String name) throws IOException {
        Path home = Files.createDirectory(folder.resolve(name));
        Process node = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Dlog.level=INFO",
                        // A killed node cannot delete the native library that RocksDB unpacks.
                        "-Djava.io.tmpdir=" + home,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Node.class.getName(),
                        broker.address,
                        home.toString(),
                        name)
                .redirectOutput(home.resolve("states").toFile())
                .redirectError(home.resolve("log").toFile())
                .start();
        nodes.add(node);
        return node;
    }

    private boolean hasTwo(String name) throws IOException {
        return lastLineOf(name).equals("RUNNING with 2");
    }

    private String lastLineOf(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name).resolve("states")).stream()
                .reduce("", (before, line) -> line);
    }

    private ConditionFactory await(String what) {
        return Awaitility.await(what + " (see " + folder + ")")
                .pollInSameThread()
                .atMost(Duration.ofMinutes(2));
    }

    /** All that a consumer has seen of a topic, by key. */
    private final class Topic<T> implements AutoCloseable {
        private final KafkaConsumer<String, T> consumer;
        private final Map<String, List<T>> seen = new HashMap<>();

        Topic(String name, Serde<T> serde, String isolation) {
            consumer = new KafkaConsumer<>(
                    Map.of("bootstrap.servers", broker.address, "isolation.level", isolation),
                    new StringDeserializer(),
                    serde.deserializer());
            consumer.assign(IntStream.range(0, PARTITIONS)
                    .mapToObj(partition -> new TopicPartition(name, partition))
                    .toList());
            consumer.seekToBeginning(List.of());
        }

        List<T> of(String id) {
            return seen.computeIfAbsent(id, key -> new ArrayList<>());
        }

        /** Reads as far as the topic goes now. */
        Topic<T> poll() {
            consumer.endOffsets(consumer.assignment()).forEach((partition, end) -> {
                while (consumer.position(partition) < end) {
                    consumer.poll(Duration.ofMillis(100))
                            .forEach(read -> of(read.key()).add(read.value()));
                }
            });
            return this;
        }

        void awaitEach(String what, Predicate<List<T>> test) {
            await("each instance to show " + what).until(() -> {
                poll();
                return IDS.stream().map(this::of).allMatch(test);
            });
        }

        @Override
        public void close() {
            consumer.close();
        }
    }
}
