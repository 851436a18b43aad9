package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.step.EnumNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.jspecify.annotations.Nullable;

/**
 * Something for an instance to take. The key of its record is the instance's id. The result of a task is an input too:
 * see {@link TaskRequest}.
 *
 * <pre>{@code
 * producer.send(new ProducerRecord<>("order-inputs", "order-17", Input.event("pay", Map.of("amount", 30))));
 * }</pre>
 */
public final class Input {
    // One that was read has its bytes, unparsed; one that was made in Java has its fields.
    private final byte @Nullable [] bytes;
    private final @Nullable RecordFields fields;
    private final @Nullable Throwable failure;

    private Input(byte @Nullable [] bytes, @Nullable RecordFields fields, @Nullable Throwable failure) {
        this.bytes = bytes;
        this.fields = fields;
        this.failure = failure;
    }

    static Input of(RecordFields fields, @Nullable Throwable failure) {
        return new Input(null, fields, failure);
    }

    static Input of(byte[] bytes) {
        return new Input(bytes, null, null);
    }

    static RecordFields typed(String type) {
        return new RecordFields().with("type", type);
    }

    /** Starts an instance. */
    public static Input start() {
        return of(typed("start"), null);
    }

    /** Starts an instance with values for its {@code data} fields. */
    public static Input startWith(Map<String, ?> data) {
        return of(typed("start").with("data", requireNonNull(data, "data")), null);
    }

    /** Takes in an instance from its snapshot. No action runs; timers and tasks go on from where they were. */
    public static Input restore(String snapshot) {
        return of(typed("restore").withJson("snapshot", requireNonNull(snapshot, "snapshot")), null);
    }

    /** An event, by its name in the workflow or that of its enum constant. */
    public static Input event(String event) {
        return event(event, null);
    }

    /** With a payload, which is not copied. In a topic, a record becomes a map, and an enum constant its name. */
    public static Input event(String event, @Nullable Object payload) {
        return of(typed("event").with("event", requireNonNull(event, "event")).with("payload", payload), null);
    }

    /** Returns an input that takes the due steps, and tries {@code always} transitions and deferred events again. */
    public static Input advance() {
        return of(typed("advance"), null);
    }

    /** Deletes an instance that has finished. */
    public static Input purge() {
        return of(typed("purge"), null);
    }

    /**
     * It reads any bytes, so that a malformed record gets as far as the dead letters. Writing a value that JSON cannot
     * carry throws {@link SerializationException}.
     */
    public static Serde<Input> serde() {
        return Serdes.serdeFrom(
                (topic, input) -> input == null ? null : input.serialized(),
                (topic, bytes) -> bytes == null ? null : of(bytes));
    }

    private byte[] serialized() {
        try {
            return bytes();
        } catch (IllegalArgumentException noJson) {
            throw new SerializationException(noJson.getMessage(), noJson);
        }
    }

    /** @throws IllegalArgumentException if it is not a JSON object */
    RecordFields fields() {
        return fields != null
                ? fields
                : RecordFields.parse(
                                Utf8.decode(bytes()).orElseThrow(() -> new IllegalArgumentException("it is not UTF-8")))
                        .map(PlainValues::fromJson);
    }

    /** Returns false if this input was read from bytes. */
    boolean isMadeInJava() {
        return bytes == null;
    }

    /** Returns the fields under a key of {@link #fields} that are constants which JSON has turned into names. */
    EnumNames enumsIn(RecordFields read, String key) {
        return isMadeInJava() || !read.has(key) ? new EnumNames(Set.of()) : EnumFields.read(read, key);
    }

    /** What a task threw, if this input has not been through a topic since. */
    Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    /**
     * Returns the input as the bytes of a record's value.
     *
     * @throws IllegalArgumentException if the input contains a value that JSON cannot carry
     */
    byte[] bytes() {
        if (bytes != null) {
            return bytes;
        }
        RecordFields given = requireNonNull(fields);
        RecordFields json = given.map(PlainValues::toJson);
        for (String key : List.of("payload", "data", "result")) {
            json.with(EnumFields.KEY, EnumFields.listFor(given.value(key)));
        }
        json.withNames(ParsedInput.NON_STRING_KEYS, PlainValues.nonStringKeys(given.value("payload")));
        return Utf8.encode(json.toString());
    }

    /** Its JSON; or, for a payload that has none, a description. */
    @Override
    public String toString() {
        try {
            return new String(bytes(), UTF_8);
        } catch (RuntimeException noJson) {
            return "an input that cannot be written: " + noJson.getMessage();
        }
    }
}
