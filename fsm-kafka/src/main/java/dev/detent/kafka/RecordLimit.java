package dev.detent.kafka;

import dev.detent.StepFailedException;
import dev.detent.internal.diagnostic.MessageText;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The bytes that are left in a record. A producer that is given a larger record stops its whole application. */
record RecordLimit(int bytes) {
    /** Kafka's framing of a batch of one record takes up to 87 bytes. The rest is for interceptors' headers. */
    private static final int FRAMING_BYTES = 256;

    /** The room for a header's two lengths, of its key and of its value. */
    private static final int HEADER_FRAMING_BYTES = 10;

    /** No character takes more bytes than this, not even half of a surrogate pair, which is written as an escape. */
    private static final int MAX_BYTES_PER_CHAR = 6;

    /** Returns the room for a key, a value and headers under a limit of Kafka's. */
    static RecordLimit under(int kafkaLimit) {
        return new RecordLimit(kafkaLimit - FRAMING_BYTES);
    }

    RecordLimit less(int used) {
        return new RecordLimit(bytes - used);
    }

    RecordLimit lessKey(@Nullable String key) {
        return key == null ? this : less(Utf8.encode(key).length);
    }

    RecordLimit lessHeaders(Headers headers) {
        int used = 0;
        for (Header header : headers) {
            byte[] value = header.value();
            used += HEADER_FRAMING_BYTES + Utf8.encode(header.key()).length + (value == null ? 0 : value.length);
        }
        return less(used);
    }

    boolean fits(String json) {
        return (long) json.length() * MAX_BYTES_PER_CHAR <= bytes || Utf8.encode(json).length <= bytes;
    }

    /** Throws {@link StepFailedException} if the text does not fit. */
    void require(String json, String what) {
        if (!fits(json)) {
            throw new StepFailedException(describeExcess(what, Utf8.encode(json).length), null);
        }
    }

    String describeExcess(String what, int size) {
        return what + " is too large for a Kafka record: it takes " + MessageText.count(size, "byte")
                + ", and max.request.size leaves room for " + MessageText.count(Math.max(bytes, 0), "byte");
    }
}
