package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Workflow;
import dev.detent.internal.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The fixtures are records and stores as release 0.1 wrote them. They never change: add a folder for a new format. */
class FixturesTest {
    @AutoClose
    private final Shop shop = new Shop();

    private static List<String> lines(String file) throws IOException {
        return Files.readAllLines(Shop.FIXTURES.resolve(file));
    }

    private static <T> List<T> read(String file, Serde<T> serde) throws IOException {
        return lines(file).stream()
                .map(line -> serde.deserializer().deserialize("topic", line.getBytes(UTF_8)))
                .toList();
    }

    /**
     * What a later release writes may have more keys, but none may go or change. A snapshot within a record has a later
     * format, so it is compared by what it restores to.
     */
    private <T> void assertKept(List<T> today, String file) throws IOException {
        Workflow<String, String, Void> orders = shop.draft(yaml -> yaml).compile();
        Function<Object, Map<String, Object>> keys = record -> {
            // The error for an unknown type lists the types, which now include retry.
            JsonObject fields = JsonObject.parse(record.toString().replace("purge, retry, done", "purge, done"));
            Map<String, Object> values = new HashMap<>();
            fields.keys().forEach(key -> values.put(key, fields.value(key)));
            if (fields.has("snapshot")) {
                var instance = orders.restore(fields.json("snapshot"));
                List<?> tasks = (List<?>) fields.within("snapshot").value("tasks");
                tasks.forEach(task -> ((Map<?, ?>) task).remove("serial"));
                values.put("snapshot", List.of(instance.revision(), instance.states(), instance.data(), tasks));
            }
            return values;
        };
        assertThat(today)
                .zipSatisfy(
                        lines(file),
                        (record, line) -> assertThat(keys.apply(record)).containsAllEntriesOf(keys.apply(line)));
    }

    @Test
    void theInputsGiveTheSameRecords() throws IOException {
        shop.open();
        for (String line : lines("inputs.txt")) {
            String[] record = line.split(" ", 2);
            shop.inputs.pipeInput(record[0], record[1].getBytes(UTF_8));
        }

        assertKept(
                shop.outcomes.readValuesToList().stream()
                        .filter(outcome -> outcome.kind() != StepOutcome.Kind.ATTEMPT_FAILED)
                        .toList(),
                "outcomes.jsonl");
        assertKept(shop.messages.readValuesToList(), "messages.jsonl");
        assertKept(shop.requests.readValuesToList(), "requests.jsonl");
        assertKept(shop.letters.readValuesToList(), "dead-letters.jsonl");
    }

    @Test
    void theSerdesReadTheRecords() throws IOException {
        assertThat(read("outcomes.jsonl", StepOutcome.serde()))
                .map(StepOutcome::kind)
                .containsAll(EnumSet.range(StepOutcome.Kind.STARTED, StepOutcome.Kind.PURGED));
        assertThat(read("messages.jsonl", Message.serde()).get(0))
                .extracting(Message::name, Message::revision, Message::position)
                .containsExactly("charging", 2L, 0);
        assertThat(read("requests.jsonl", TaskRequest.serde()).get(0).snapshot())
                .contains("\"total\":12.50");
        assertThat(read("dead-letters.jsonl", DeadLetter.serde()))
                .map(DeadLetter::why)
                .containsExactly(DeadLetter.Why.MALFORMED, DeadLetter.Why.UNKNOWN_ID);
    }

    @Test
    void theStoredInstancesGoOn() throws IOException {
        shop.open();
        for (String id : List.of("waiting", "charging")) {
            shop.instances().put(id, Files.readAllBytes(Shop.FIXTURES.resolve(id + ".value")));
        }
        for (String key : lines("deadlines.hex")) {
            shop.deadlines().put(Bytes.wrap(HexFormat.of().parseHex(key)), new byte[0]);
        }
        shop.pass(Duration.ofMinutes(30));

        assertThat(shop.requests.readValuesToList()).map(TaskRequest::attempt).containsExactly(2);
        assertThat(shop.news()).containsExactly("charging attempt-failed Charging", "waiting applied Closed");
    }
}
