package dev.detent.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.InstanceView;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.kafka.DeadLetter;
import dev.detent.kafka.Input;
import dev.detent.kafka.StepOutcome;
import dev.detent.kafka.TaskWorker;
import dev.detent.kafka.WorkflowStreams;
import java.lang.reflect.Member;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.internals.InMemoryKeyValueBytesStoreSupplier;

/** Runs a family in one topology, with an input topic for each workflow, and plays the workers in the background. */
final class KafkaFamilyDriver implements FamilyDriver {
    private static final Serde<String> TEXT = Serdes.String();

    private final ExecutorService workers = Executors.newCachedThreadPool();
    private final Queue<Runnable> answers = new ConcurrentLinkedQueue<>();
    private final List<StepOutcome> outcomes = new ArrayList<>();
    private final List<DeadLetter> letters = new ArrayList<>();

    /** What the stores of the previous topology held, by the store's name. */
    private final Map<String, List<KeyValue<Bytes, byte[]>>> kept = new HashMap<>();

    private final Map<String, KeyValueStore<Bytes, byte[]>> stores = new HashMap<>();
    private TopologyTestDriver kafka;

    @Override
    public Member start(Workflow<String, String, Void> workflow, Map<String, ?> data) {
        Member parent = deploy(workflow);
        pipe(workflow, ID, Input.startWith(data));
        if (!letters.isEmpty()) {
            throw (RuntimeException) letters.remove(0).failure().orElseThrow();
        }
        return parent;
    }

    @Override
    public Member deploy(Workflow<String, String, Void> workflow) {
        stores.forEach((name, store) -> {
            try (KeyValueIterator<Bytes, byte[]> entries = store.all()) {
                entries.forEachRemaining(kept.computeIfAbsent(name, absent -> new ArrayList<>())::add);
            }
        });
        Optional.ofNullable(kafka).ifPresent(TopologyTestDriver::close);
        StreamsBuilder topology = new StreamsBuilder();
        List<Workflow<String, String, Void>> family =
                withDescendants(workflow).distinct().toList();
        family.forEach(member -> add(topology, member, family));
        Properties config = new Properties();
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, "family-" + UUID.randomUUID());
        config.put(StreamsConfig.STATE_DIR_CONFIG, "target/kafka-streams");
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        // Steps begin only in the first tenth of a transaction, which is measured in real time.
        config.put("transaction.timeout.ms", "600000");
        kafka = new TopologyTestDriver(topology.build(), config);
        kept.clear();
        return new StreamedMember(workflow, ID);
    }

    private static Stream<Workflow<String, String, Void>> withDescendants(Workflow<String, String, Void> workflow) {
        return Stream.concat(
                Stream.of(workflow),
                ((CompiledWorkflow<?, ?, ?>) workflow)
                        .children().stream().flatMap(child -> withDescendants(workflow.child(child.name()))));
    }

    private void add(
            StreamsBuilder topology,
            Workflow<String, String, Void> workflow,
            List<Workflow<String, String, Void>> family) {
        var builder = WorkflowStreams.builder(
                        workflow, topology.stream(workflow.name(), Consumed.with(TEXT, Input.serde())))
                .stores(this::storeWithKeptEntries);
        family.stream()
                .filter(other -> other != workflow)
                .forEach(other -> builder.inputTopicOf(other.name(), other.name()));
        WorkflowStreams streams = builder.build();
        streams.outcomes().foreach((id, outcome) -> outcomes.add(outcome));
        streams.deadLetters().foreach((id, letter) -> letters.add(letter));
        streams.taskRequests()
                .foreach((id, request) -> workers.execute(() -> {
                    Input answer = TaskWorker.of(workflow).run(id, request);
                    answers.add(() -> pipe(workflow, id, answer));
                }));
    }

    private KeyValueBytesStoreSupplier storeWithKeptEntries(String name) {
        return new InMemoryKeyValueBytesStoreSupplier(name) {
            @Override
            public KeyValueStore<Bytes, byte[]> get() {
                KeyValueStore<Bytes, byte[]> store = super.get();
                store.putAll(kept.getOrDefault(name, List.of()));
                stores.put(name, store);
                return store;
            }
        };
    }

    private void pipe(Workflow<String, String, Void> workflow, String id, Input input) {
        kafka.createInputTopic(workflow.name(), TEXT.serializer(), Input.serde().serializer())
                .pipeInput(id, input);
    }

    @Override
    public void catchUp() {
        for (Runnable answer = answers.poll(); answer != null; answer = answers.poll()) {
            answer.run();
        }
        kafka.advanceWallClockTime(Duration.ofSeconds(1));
    }

    @Override
    public void close() {
        workers.shutdownNow();
        Optional.ofNullable(kafka).ifPresent(TopologyTestDriver::close);
    }

    private final class StreamedMember implements Member {
        private final Workflow<String, String, Void> workflow;
        private final String id;

        StreamedMember(Workflow<String, String, Void> workflow, String id) {
            this.workflow = workflow;
            this.id = id;
        }

        @Override
        public boolean send(String event, Object payload) {
            outcomes.clear();
            pipe(workflow, id, Input.event(event, payload));
            return outcomes.stream()
                    .anyMatch(outcome -> outcome.kind() == StepOutcome.Kind.APPLIED
                            && outcome.event().equals(Optional.of(event)));
        }

        @Override
        public void retryParked() {
            pipe(workflow, id, Input.retryParked("operator", "the contract asks for it"));
        }

        @Override
        public InstanceView<String, Void> view() {
            byte[] value = kafka.<String, byte[]>getKeyValueStore(workflow.name() + "-instances")
                    .get(id);
            return FamilyDriver.viewOf(
                    workflow, id, new String(value, UTF_8).lines().findFirst().orElseThrow());
        }

        @Override
        public Member child(String name, String key) {
            return new StreamedMember(workflow.child(name), view().children().get(key));
        }
    }
}
