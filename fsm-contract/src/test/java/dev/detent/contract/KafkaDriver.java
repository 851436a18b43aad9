package dev.detent.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.Instance;
import dev.detent.Outcome;
import dev.detent.Run;
import dev.detent.Workflow;
import dev.detent.kafka.DeadLetter;
import dev.detent.kafka.Input;
import dev.detent.kafka.StepOutcome;
import dev.detent.kafka.TaskRequest;
import dev.detent.kafka.TaskWorker;
import dev.detent.kafka.WorkflowStreams;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.Stores;

/**
 * Runs each instance in a topology of its own, and plays the workers. Inputs, outcomes and requests go through their
 * serdes. Where the contract speaks of Java objects that JSON does not have (records as payloads, and the very
 * exception that was thrown), the input is made inside the topology, and the dead letter is read there.
 */
final class KafkaDriver implements Driver, AutoCloseable {
    private static final String ID = "the-one";
    private static final Serde<String> TEXT = Serdes.String();

    /** Which payloads go through a topic. */
    enum Payloads {
        PLAIN_AS_JSON,
        ALL_AS_JSON
    }

    private final List<TopologyTestDriver> opened = new ArrayList<>();
    private final Payloads payloads;

    KafkaDriver() {
        this(Payloads.PLAIN_AS_JSON);
    }

    KafkaDriver(Payloads payloads) {
        this.payloads = payloads;
    }

    @Override
    public <S, E, C> Run<S, E> start(Workflow<S, E, C> workflow, Map<String, ?> data, C context) {
        StreamedRun<S, E, C> run = new StreamedRun<>(workflow, context);
        run.settled(Input.startWith(data), true);
        return run;
    }

    @Override
    public <S, E, C> Run<S, E> start(Workflow<S, E, C> workflow, Record data, C context) {
        StreamedRun<S, E, C> run = new StreamedRun<>(workflow, context);
        run.settled(Input.startWith(data), true);
        return run;
    }

    @Override
    public <S, E, C> Run<S, E> restore(Workflow<S, E, C> workflow, String snapshot, C context) {
        StreamedRun<S, E, C> run = new StreamedRun<>(workflow, context);
        run.settled(Input.restore(snapshot), true);
        return run;
    }

    @Override
    public void close() {
        opened.forEach(TopologyTestDriver::close);
    }

    private static boolean isJson(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.keySet().stream().allMatch(String.class::isInstance)
                    && map.values().stream().allMatch(KafkaDriver::isJson);
        }
        return value == null
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof Long
                || value instanceof BigDecimal
                || (value instanceof Double number && Double.isFinite(number));
    }

    private final class StreamedRun<S, E, C> implements RetryingRun<S, E> {
        private final Workflow<S, E, C> workflow;
        private final C context;
        private final TopologyTestDriver kafka;
        private final TestOutputTopic<String, StepOutcome> outcomes;
        private final TestOutputTopic<String, TaskRequest> requests;
        private final List<DeadLetter> letters = new ArrayList<>();
        private Input inJava;

        StreamedRun(Workflow<S, E, C> workflow, C context) {
            this.workflow = workflow;
            this.context = context;
            StreamsBuilder topology = new StreamsBuilder();
            var inputs = topology.stream("inputs", Consumed.with(TEXT, Input.serde()))
                    .mapValues(read -> read == null ? inJava : read);
            WorkflowStreams streams = WorkflowStreams.builder(workflow, inputs)
                    .name("contract")
                    .contexts(id -> context)
                    .stores(Stores::inMemoryKeyValueStore)
                    .build();
            streams.outcomes().to("outcomes", Produced.with(TEXT, StepOutcome.serde()));
            streams.taskRequests().to("requests", Produced.with(TEXT, TaskRequest.serde()));
            streams.deadLetters().foreach((id, letter) -> letters.add(letter));
            Properties config = new Properties();
            config.put(StreamsConfig.APPLICATION_ID_CONFIG, "contract-" + UUID.randomUUID());
            config.put(StreamsConfig.STATE_DIR_CONFIG, "target/kafka-streams");
            config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
            // Steps begin only in the first tenth of a transaction, which is measured in real time.
            config.put("transaction.timeout.ms", "600000");
            kafka = new TopologyTestDriver(topology.build(), config);
            opened.add(kafka);
            outcomes = kafka.createOutputTopic(
                    "outcomes", TEXT.deserializer(), StepOutcome.serde().deserializer());
            requests = kafka.createOutputTopic(
                    "requests", TEXT.deserializer(), TaskRequest.serde().deserializer());
        }

        @Override
        public Outcome<S, E> send(E event, Object payload) {
            boolean asJson = payloads == Payloads.ALL_AS_JSON || isJson(payload);
            StepOutcome own = settled(Input.event(event.toString(), payload), asJson).stream()
                    .filter(outcome -> outcome.event().isPresent())
                    .findFirst()
                    .orElseThrow();
            return new StreamedOutcomes<>(workflow).read(own);
        }

        @Override
        public List<Outcome.Applied<S, E>> advance() {
            return settled(Input.advance(), true).stream()
                    .filter(outcome -> outcome.kind() == StepOutcome.Kind.APPLIED)
                    .map(new StreamedOutcomes<>(workflow)::applied)
                    .toList();
        }

        @Override
        public int retryParked() {
            try {
                pipe(Input.retryParked("operator", "the contract asks for it"), true);
            } catch (IllegalArgumentException rejected) {
                if (letters.stream().anyMatch(letter -> letter.why() == DeadLetter.Why.NOT_PARKED)) {
                    return 0;
                }
                throw rejected;
            }
            int requested = (int) requests.getQueueSize();
            answerRequests();
            return requested;
        }

        @Override
        public List<S> states() {
            return stored().states();
        }

        @Override
        public Map<String, Object> data() {
            return stored().data();
        }

        @Override
        public String snapshot() {
            byte[] value =
                    kafka.<String, byte[]>getKeyValueStore("contract-instances").get(ID);
            return new String(value, UTF_8).lines().findFirst().orElseThrow();
        }

        private Instance<S, E, C> stored() {
            return workflow.restore(snapshot(), context);
        }

        List<StepOutcome> settled(Input input, boolean asJson) {
            pipe(input, asJson);
            return answerRequests();
        }

        private List<StepOutcome> answerRequests() {
            while (!requests.isEmpty()) {
                Input answer = TaskWorker.of(workflow, id -> context).run(ID, requests.readValue());
                pipe(answer, answer.toString().startsWith("{\"type\":\"done\""));
            }
            return outcomes.readValuesToList();
        }

        private void pipe(Input input, boolean asJson) {
            inJava = input;
            letters.clear();
            kafka.createInputTopic("inputs", TEXT.serializer(), Input.serde().serializer())
                    .pipeInput(ID, asJson ? input : null);
            for (DeadLetter letter : letters) {
                if (letter.input().isPresent()) {
                    outcomes.readValuesToList();
                    Throwable failure = letter.failure().orElseThrow();
                    if (failure instanceof Error error) {
                        throw error;
                    }
                    throw (RuntimeException) failure;
                }
            }
        }
    }
}
