package dev.detent.kafka;

import org.apache.kafka.common.serialization.Serde;

/**
 * What a step emitted. The key of its record is the instance's id; that, the revision and the position identify it.
 * {@code toString} gives its JSON.
 *
 * <pre>{@code
 * orders.messages().filter((id, message) -> message.name().equals("shipped"))
 * }</pre>
 */
public final class Message {
    private final RecordFields fields;

    private Message(RecordFields fields) {
        this.fields = fields;
    }

    static Message of(String name, long revision, int position, String snapshot) {
        return new Message(new RecordFields()
                .with("name", name)
                .with("revision", revision)
                .with("position", position)
                .withJson("snapshot", snapshot));
    }

    /** Writes and reads its JSON, in UTF-8. */
    public static Serde<Message> serde() {
        return Utf8.serde(Message::new);
    }

    /** What the workflow's {@code emit} says. */
    public String name() {
        return fields.text("name");
    }

    /** The revision that its step made. */
    public long revision() {
        return fields.number("revision");
    }

    /** Its place among that step's messages, from 0. */
    public int position() {
        return fields.count("position");
    }

    /** The instance as that step left it, with its data. */
    public String snapshot() {
        return fields.json("snapshot");
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
