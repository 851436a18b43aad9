package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.Task;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.kafka.DeadLetter.Why;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.internal.AbstractRecords;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No record is larger than the producer takes, as the producer itself would measure it. */
class RecordSizeTest {
    private static final int LIMIT = 4_000;
    private static final String YAML = """
            workflow: order
            data: {note: {type: string, default: ""}}
            events: {write: {text: string}, announce: {text: string}, ask: {text: string}, hold: {text: string}, wait: }
            states:
              Open: {defer: hold}
              Waiting:
              Asking: {task: {run: fetch, result: {text: string}}}
            transitions:
              - {from: Open, on: write, set: {note: event.text}}
              - {from: Open, on: announce, set: {note: event.text}, emit: written}
              - {from: Open, on: ask, set: {note: event.text}, to: Asking}
              - {from: Open, on: wait, to: Waiting}
              - {from: Waiting, on: hold}
              - {from: Waiting, after: 1m, set: {note: note + note}, to: Open}
              - {from: Asking, done: true, emit: fetched, to: Open}
              - {from: Asking, failed: true, to: Open}
            """;

    @AutoClose
    private final Shop shop = new Shop();

    private final List<String> heard = new ArrayList<>();

    private Workflow<String, String, Void> open(Task<Void> task) {
        var workflow = Workflows.parse(YAML)
                .clock(shop.clock)
                .task("fetch", task)
                .listener(new Listener<>() {
                    @Override
                    public void applied(InstanceView<String, Void> instance, Outcome.Applied<String, String> step) {
                        heard.add(step.trigger());
                    }

                    @Override
                    public void failed(InstanceView<String, Void> instance, Throwable failure) {
                        heard.add("failed in " + instance.state());
                    }
                })
                .compile();
        if (shop.config.isEmpty()) {
            shop.config.put("producer.max.request.size", LIMIT);
        }
        shop.open(workflow);
        shop.send("a", Input.start());
        shop.news();
        return workflow;
    }

    private static Input event(String name, int size) {
        return Input.event(name, Map.of("text", "x".repeat(size)));
    }

    private static int sizeOf(byte[] key, byte[] value, Headers headers) {
        return AbstractRecords.estimateSizeInBytesUpperBound(
                RecordBatch.CURRENT_MAGIC_VALUE, CompressionType.NONE, key, value, headers.toArray());
    }

    private List<TestRecord<byte[], byte[]>> read(String topic) {
        var records = shop.kafka
                .createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
        for (var record : records) {
            assertThat(sizeOf(record.key(), record.value(), record.headers()))
                    .as(topic)
                    .isLessThanOrEqualTo(LIMIT);
        }
        return records;
    }

    @ParameterizedTest
    @ValueSource(strings = {"max.request.size", "producer.buffer.memory", "topic.max.message.bytes"})
    void aStepThatCannotBeStoredChangesNothingAndIsHeardAsAFailure(String setting) {
        shop.config.put(setting, Integer.toString(LIMIT));
        open(attempt -> null);
        String before = shop.stored("a");
        shop.send("a", event("ask", LIMIT));

        DeadLetter letter = shop.letters.readValue();
        assertThat(letter.why()).isEqualTo(Why.STEP_FAILED);
        assertThat(letter.error()).contains("the instance is too large");
        assertThat(letter.input().orElseThrow()).hasToString(event("ask", LIMIT).toString());
        assertThat(shop.stored("a")).isEqualTo(before);
        assertThat(shop.outcomes.isEmpty() && shop.requests.isEmpty()).isTrue();
        assertThat(heard).containsExactly("failed in Open");
    }

    @Test
    void aTimerWhoseStepCannotBeStoredStaysDue() {
        open(attempt -> null);
        shop.send("a", event("write", LIMIT / 2), Input.event("wait"));
        shop.pass(Duration.ofMinutes(1));
        shop.pass(Duration.ofMinutes(1));

        assertThat(shop.letters.readValuesToList()).map(DeadLetter::why).containsExactly(Why.STEP_FAILED);
        assertThat(shop.stored("a")).contains("Waiting").hasSizeLessThan(LIMIT);
        assertThat(heard).containsExactly("write", "wait", "failed in Waiting", "failed in Waiting");
    }

    @Test
    void anInstanceThatIsOverALoweredLimitIsKeptAsItIs() {
        open(attempt -> null);
        shop.send("a", event("write", 1), Input.event("wait"));
        String large = shop.stored("a").replace("\"x\"", "\"" + "x".repeat(LIMIT) + "\"");
        shop.instances().put("a", large.getBytes(UTF_8));
        shop.pass(Duration.ofMinutes(1));

        assertThat(shop.letters.readValuesToList()).map(DeadLetter::why).containsExactly(Why.STEP_FAILED);
        assertThat(shop.stored("a")).isEqualTo(large);
        assertThat(shop.deadlines().all()).toIterable().hasSize(1);
    }

    @Test
    void anInputThatFitsInNoLetterIsNamedByItsOffset() {
        open(attempt -> null);
        byte[] noise = new byte[LIMIT - 200];
        new Random(1).nextBytes(noise);
        shop.inputs.pipeInput("a", noise);

        DeadLetter letter = shop.letters.readValue();
        assertThat(letter.input()).isEmpty();
        assertThat(letter.toString())
                .contains("\"source\":{\"topic\":\"inputs\",\"partition\":0,\"offset\":1}", "\"omitted\":[\"input\"]");
    }

    @Test
    void aResultThatCannotBeStoredFailsItsTask() {
        var workflow = open(attempt -> Map.of("text", "y".repeat(LIMIT / 2)));
        shop.send("a", event("ask", LIMIT / 2));
        shop.send("a", TaskWorker.of(workflow).run("a", shop.requests.readValue()));

        assertThat(heard).containsExactly("ask", "failed:fetch");
    }

    @Test
    void aWorkersAnswerFitsWhateverItsTaskReturnsOrThrows() {
        String large = "y".repeat(LIMIT);
        var answers = List.<Task<Void>>of(
                        attempt -> Map.of("text", large), attempt -> Map.of("text", "y", "raw", large), attempt -> {
                            throw new IOException(large);
                        })
                .iterator();
        var worker = TaskWorker.of(open(attempt -> answers.next().run(attempt)));
        while (answers.hasNext()) {
            shop.send("a", event("ask", 1));
            Input answer = worker.run("a", shop.requests.readValue());
            assertThat(sizeOf(new byte[1], answer.bytes(), new RecordHeaders())).isLessThanOrEqualTo(LIMIT);
            shop.send("a", answer);
        }

        assertThat(heard).containsExactly("ask", "failed:fetch", "ask", "done:fetch", "ask", "failed:fetch");
    }

    @Test
    void everyRecordFitsAndEveryInputHasAnOutcomeOrALetterWhateverTheSizesOfKeyHeadersAndValue() {
        var worker = TaskWorker.of(open(attempt -> Map.of("text", "y")));
        Random random = new Random(14);
        int applied = 0;
        int rejected = 0;
        for (int round = 0; round < 400; round++) {
            String id = round + "é".repeat(random.nextInt(4) == 0 ? random.nextInt(LIMIT / 2) : 0);
            Headers headers =
                    new RecordHeaders().add("h", new byte[random.nextInt(4) == 0 ? random.nextInt(LIMIT) : 0]);
            String text = List.of("x", "\"", "注").get(random.nextInt(3)).repeat(random.nextInt(LIMIT / 2));
            String name = List.of("write", "announce", "ask", "hold", text).get(random.nextInt(5));
            for (Input input : List.of(Input.start(), Input.event(name, Map.of("text", text)))) {
                byte[] before = shop.instances().get(id);
                shop.inputs.pipeInput(new TestRecord<>(id, input.bytes(), headers));

                int outcomes = read("outcomes").size();
                int letters = read("letters").size();
                assertThat(outcomes + letters).isEqualTo(1);
                if (letters > 0) {
                    assertThat(shop.instances().get(id)).isEqualTo(before);
                }
                applied += outcomes;
                rejected += letters;
            }
            for (var request : read("requests")) {
                shop.send(id, worker.run(id, TaskRequest.serde().deserializer().deserialize("t", request.value())));
                assertThat(read("outcomes")).hasSize(1);
            }
        }

        shop.kafka.producedTopicNames().forEach(this::read);
        assertThat(shop.kafka.producedTopicNames()).anyMatch(topic -> topic.endsWith("instances-changelog"));
        assertThat(List.of(applied, rejected)).allMatch(count -> count > 100);
    }
}
