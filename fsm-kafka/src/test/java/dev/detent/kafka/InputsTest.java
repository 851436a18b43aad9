package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.Outcome;
import dev.detent.dsl.Workflows;
import dev.detent.kafka.DeadLetter.Why;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Period;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

class InputsTest {
    @AutoClose
    private final Shop shop = new Shop();

    enum Event {
        GO
    }

    record Payment(int amount, Event kind) {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                     | not a JSON object
            pay                                                    | Unrecognized token 'pay'
            {"type":"advance"} {}                                  | more after its end
            {"event":"pay"}                                        | 'type' is missing
            {"type":"pay"}                                         | but is 'pay'
            {"type":"event","event":7}                             | 'event' must be a string
            {"type":"event","event":"pay","paylod":{}}             | the key 'paylod'
            {"type":"start","data":{"totl":1}}                     | did you mean 'total'?
            {"type":"restore","snapshot":"{}"}                     | 'snapshot' must be an object
            {"type":"done","task":"charge","key":"k","attempt":1.5} | 'attempt' must be
            {"type":"done","task":"fly","key":"k","attempt":1}     | has no task 'fly'
            """)
    void aMalformedRecordIsADeadLetterAndThePartitionGoesOn(String json, String error) {
        shop.open();
        shop.send("a", Input.start());
        String before = shop.stored("a");
        shop.inputs.pipeInput("a", json.getBytes(UTF_8));

        DeadLetter letter = shop.letters.readValue();
        assertThat(letter.why()).isEqualTo(Why.MALFORMED);
        assertThat(letter.error()).contains(error);
        assertThat(letter.input().orElseThrow()).hasToString(json);
        assertThat(shop.stored("a")).isEqualTo(before);
        shop.send("a", PAY);
        assertThat(shop.news()).containsExactly("a started New", "a applied Charging");
    }

    @Test
    void soAreBytesThatAreNoTextAndRecordsWithoutAKeyOrAValue() {
        shop.open();
        byte[] noText = {'{', (byte) 0xff, 0};
        shop.inputs.pipeInput("a", noText);
        assertThat(shop.letters.readValue().input().orElseThrow().bytes()).isEqualTo(noText);

        shop.inputs.pipeInput("a", (byte[]) null);
        shop.send(null, Input.start());
        assertThat(shop.letters.readValuesToList())
                .map(DeadLetter::error)
                .containsExactly(
                        "the input is malformed: the record has no value",
                        "the input is malformed: the record's key must be the id of an instance");
    }

    @Test
    void aFailedStepLeavesTheInstanceAsItWasAndItsInputCanBeSentAgain() {
        shop.open();
        shop.send("a", Input.start());
        String before = shop.stored("a");
        shop.broken = true;
        shop.send("a", PAY);

        DeadLetter letter = shop.letters.readValue();
        assertThat(letter.toString()).contains("step-failed", "the action 'check' failed", "java.io.IOException");
        assertThat(shop.stored("a")).isEqualTo(before);
        assertThat(shop.messages.isEmpty() && shop.requests.isEmpty()).isTrue();
        shop.broken = false;
        shop.send("a", letter.input().orElseThrow());
        assertThat(shop.news()).containsExactly("a started New", "a applied Charging");
    }

    @Test
    void anIdIsStartedOnceAndPurgedOnlyWhenItHasFinished() {
        shop.open();
        shop.send("a", PAY, Input.start(), Input.start(), Input.purge());
        assertThat(shop.letters.readValuesToList())
                .map(DeadLetter::why)
                .containsExactly(Why.UNKNOWN_ID, Why.ID_IN_USE, Why.NOT_FINISHED);

        shop.clock.advance(Duration.ofHours(1));
        shop.send("a", Input.purge());
        assertThat(shop.news()).containsExactly("a started New", "a applied Closed", "a purged Closed");
        assertThat(shop.instances().all()).isExhausted();
        assertThat(shop.deadlines().all()).isExhausted();
    }

    @Test
    void anyTextSurvivesTheStoreAndRecordsCarryTheirInputsHeaders() {
        shop.open();
        var headers = new RecordHeaders().add("trace", new byte[] {7});
        Input start = Input.startWith(Map.of("note", "注\n\uD83D\uDE00\uD800"));
        shop.inputs.pipeInput(new TestRecord<>("a", start.bytes(), headers));
        shop.send("a", Input.event("pay", new Payment(5, Event.GO)));

        assertThat(shop.outcomes.readRecord().headers()).isEqualTo(headers);
        assertThat(shop.messages.readValue().snapshot()).contains("\"total\":5", "注\\n\uD83D\uDE00\uD800");
    }

    @Test
    void anEnumConstantFindsItsAllowedValueInDataPayloadsAndResults() {
        var workflow = Workflows.parse("""
                        workflow: order
                        data: {first: [go, stop], second: {type: [go, stop], default: stop}}
                        events: {pay: {kind: [go, stop]}}
                        states: {A: , B: {task: {run: ask, result: {kind: [go, stop]}}}, C: {final: true}}
                        transitions:
                          - {from: A, on: pay, if: event.kind == first, to: B}
                          - {from: B, done: true, set: {second: event.kind}, to: C}
                          - {from: B, failed: true, to: A}
                        """)
                .task("ask", attempt -> new Payment(1, Event.GO))
                .compile();
        shop.open(workflow);
        shop.send("a", Input.startWith(Map.of("first", Event.GO)), Input.event("pay", Map.of("kind", "GONE")));
        shop.send("a", Input.event("pay", new Payment(5, Event.GO)));
        shop.send("a", TaskWorker.of(workflow).run("a", shop.requests.readValue()));

        assertThat(shop.news()).containsExactly("a started A", "a refused A", "a applied B", "a applied C");
        assertThat(shop.stored("a")).contains("\"first\":\"go\"", "\"second\":\"go\"");
    }

    @Test
    void aLoaderThatThrowsIsLoggedWithItsExceptionByTheProcessorAndTheWorker() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        var workflow = shop.draft(yaml -> yaml).metrics(registry).compile();
        Function<String, Void> loader = id -> {
            if (shop.broken) {
                throw new NoSuchElementException("no such order");
            }
            return null;
        };
        shop.open(workflow, loader);
        shop.send("a", Input.start(), PAY);
        shop.broken = true;
        var log = (Logger) LoggerFactory.getLogger("dev.detent.Instance");
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.start();
        log.addAppender(lines);
        log.setLevel(Level.WARN);
        try {
            shop.send("a", TaskWorker.of(workflow, loader).run("a", shop.requests.readValue()));
        } finally {
            log.setLevel(null);
            log.detachAppender(lines);
        }

        assertThat(shop.letters.readValue().why()).isEqualTo(Why.STEP_FAILED);
        assertThat(lines.list)
                .map(line -> line.getThrowableProxy().getMessage())
                .containsExactly("no such order", "no such order");
        assertThat(registry.get("fsm.failures")
                        .tag("event", "(start)")
                        .counter()
                        .count())
                .isZero();
    }

    @Test
    void aPayloadThatJsonCannotCarryFailsItsSender() {
        assertThatThrownBy(() -> shop.send("a", Input.event("pay", Period.ZERO)))
                .isInstanceOf(SerializationException.class)
                .hasMessageStartingWith("JSON cannot carry a java.time.Period");
    }

    @Test
    void aNameThatTheEnumLacksIsRefusedAndCounted() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        shop.open(Workflows.define("order", String.class, Event.class, Void.class)
                .from("A")
                .on(Event.GO)
                .stay()
                .metrics(registry)
                .compile());
        shop.send("a", Input.start(), Input.event("fly"), Input.event("go"));

        var outcomes = shop.outcomes.readValuesToList();
        assertThat(outcomes.get(1).why()).contains(Outcome.Why.UNKNOWN_EVENT);
        assertThat(outcomes.get(2).event()).contains("GO");
        assertThat(registry.get("fsm.refusals")
                        .tag("why", "unknown-event")
                        .counter()
                        .count())
                .isEqualTo(1);
    }

    @Test
    void anAsyncActionIsWaitedForUntilItsTimeOut() {
        shop.open(Workflows.parse("""
                        workflow: order
                        states: A
                        transitions: [{from: A, on: quick, do: ends}, {from: A, on: slow, do: hangs}]
                        """)
                .asyncAction("ends", call -> completedFuture(null))
                .asyncAction("hangs", call -> new CompletableFuture<>())
                .compile());
        shop.send("a", Input.start(), Input.event("slow"), Input.event("quick"));

        assertThat(shop.letters.readValue().toString()).contains("'hangs'", "TimeoutException");
        assertThat(shop.news()).containsExactly("a started A", "a applied A");
    }

    @Test
    void aMissingLoaderAndANameThatNoTopicCanHaveFailTheBuild() {
        KStream<String, Input> inputs = new StreamsBuilder().stream("inputs");
        String yaml = "workflow: my shop\nstates: {A: {final: true}}";
        var builder =
                WorkflowStreams.builder(Workflows.parse(yaml, String.class).compile(), inputs);

        assertThatThrownBy(builder::build).hasMessageContaining("give name()");
        assertThatIllegalStateException()
                .isThrownBy(builder.name("shop")::build)
                .withMessageContaining("needs a loader");
    }

    @Test
    void aDeadLetterOfControlCharactersIsLessThanTwiceTheirSize() {
        byte[] zeros = new byte[10_000];
        shop.open();
        shop.inputs.pipeInput("a", zeros);

        DeadLetter letter = shop.letters.readValue();
        assertThat(letter.toString()).hasSizeLessThan(2 * zeros.length);
        assertThat(letter.input().orElseThrow().bytes()).isEqualTo(zeros);
    }
}
