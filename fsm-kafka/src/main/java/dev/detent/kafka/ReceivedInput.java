package dev.detent.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * A record that a processor was given.
 *
 * @param source where the record is in its topic; null if a punctuator made it
 */
record ReceivedInput(
        @Nullable String key,
        @Nullable Input input,
        long timestamp,
        Headers headers,
        @Nullable Source source) {

    record Source(String topic, int partition, long offset) {
        JsonObject toFields() {
            return new JsonObject()
                    .with("topic", topic)
                    .with("partition", partition)
                    .with("offset", offset);
        }

        @Override
        public String toString() {
            return topic + "-" + partition + " at offset " + offset;
        }
    }

    static ReceivedInput of(Record<String, Input> record, ProcessingContext context) {
        Source source = context.recordMetadata()
                .filter(metadata -> metadata.topic() != null)
                .map(metadata -> new Source(metadata.topic(), metadata.partition(), metadata.offset()))
                .orElse(null);
        return new ReceivedInput(record.key(), record.value(), record.timestamp(), record.headers(), source);
    }

    /** Returns the key, or the empty string, which is no id, for a record without one. */
    String id() {
        return requireNonNullElse(key, "");
    }

    /**
     * Returns the input as fields that can be stored.
     *
     * @throws IllegalArgumentException if the input was made in Java, and contains a value that JSON cannot carry
     */
    JsonObject toFields() {
        List<String> names = new ArrayList<>();
        JsonObject values = new JsonObject();
        for (Header header : headers) {
            values.withBytes(Integer.toString(names.size()), header.value());
            names.add(header.key());
        }
        return new JsonObject()
                .withOptional("key", key)
                .withBytes("input", input == null ? null : input.bytes())
                .with("timestamp", timestamp)
                .withNames("headerNames", names)
                .withOptional("headerValues", values)
                .withOptional("source", source == null ? null : source.toFields());
    }

    static ReceivedInput fromFields(JsonObject fields) {
        Headers headers = new RecordHeaders();
        List<String> names = fields.names("headerNames");
        for (int i = 0; i < names.size(); i++) {
            headers.add(
                    names.get(i),
                    fields.within("headerValues").bytes(Integer.toString(i)).orElse(null));
        }
        JsonObject source = fields.within("source");
        return new ReceivedInput(
                fields.optionalText("key").orElse(null),
                fields.bytes("input").map(Input::of).orElse(null),
                fields.number("timestamp"),
                headers,
                fields.has("source")
                        ? new Source(source.text("topic"), source.count("partition"), source.number("offset"))
                        : null);
    }
}
