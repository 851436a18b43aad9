package dev.detent.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.streams.Gzip;
import dev.detent.kafka.DeadLetter.Why;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Makes the fullest dead letter that fits in a record. An input that does not fit as text is compressed. If that is not
 * enough, the headers, the input and the key are left out as needed, and the dead letter's {@code source} tells where
 * to find them.
 */
final class DeadLetterWriter {
    /** Matches the characters that JSON writes in six bytes each. */
    private static final Pattern ESCAPED_AT_LENGTH = Pattern.compile("[\\x00-\\x1f&&[^\\t\\n\\r]]");

    private static final int SHORT_ERROR_CHARS = 100;

    /** The parts of a record that can be left out of a dead letter. */
    private enum Part {
        HEADERS,
        INPUT,
        KEY
    }

    private static final List<List<Part>> OMISSIONS = List.of(
            List.of(),
            List.of(Part.HEADERS),
            List.of(Part.INPUT),
            List.of(Part.HEADERS, Part.INPUT),
            List.of(Part.HEADERS, Part.KEY));

    private final RecordHandler.DeadLetterCause failure;
    private final ReceivedInput.@Nullable Source source;
    private final byte @Nullable [] input;

    private DeadLetterWriter(RecordHandler.DeadLetterCause failure, @Nullable ReceivedInput cause) {
        this.failure = failure;
        source = cause == null ? null : cause.source();
        input = cause == null ? null : bytesOf(cause.input());
    }

    /** Returns the dead letter as a record, with the key, the timestamp and the headers of the envelope. */
    static Record<String, Object> write(
            RecordHandler.DeadLetterCause failure,
            @Nullable ReceivedInput cause,
            Record<String, Object> envelope,
            RecordLimit limit) {
        DeadLetterWriter writer = new DeadLetterWriter(failure, failure.ofInput() ? cause : null);
        for (List<Part> omitted : OMISSIONS) {
            Record<String, Object> record = without(omitted, envelope);
            RecordLimit room = limit.lessKey(record.key()).lessHeaders(record.headers());
            Optional<JsonObject> letter = writer.fit(omitted, room);
            if (letter.isPresent()) {
                return record.withValue(new DeadLetter(letter.get(), failure.thrown()));
            }
        }
        List<Part> all = List.of(Part.values());
        JsonObject shortest = writer.head(all).with("error", Utf8.prefix(failure.error(), SHORT_ERROR_CHARS));
        return without(all, envelope).withValue(new DeadLetter(shortest, failure.thrown()));
    }

    private static Record<String, Object> without(List<Part> omitted, Record<String, Object> envelope) {
        return new Record<>(
                omitted.contains(Part.KEY) ? null : envelope.key(),
                null,
                envelope.timestamp(),
                omitted.contains(Part.HEADERS) ? new RecordHeaders() : envelope.headers());
    }

    private Optional<JsonObject> fit(List<Part> omitted, RecordLimit room) {
        if (input == null || omitted.contains(Part.INPUT)) {
            return Optional.of(head(omitted)).filter(letter -> room.fits(letter.toString()));
        }
        JsonObject readable = Utf8.decode(input)
                .filter(text -> !ESCAPED_AT_LENGTH.matcher(text).find())
                .map(text -> head(omitted).with("input", text))
                .orElse(head(omitted).withBytes("inputBase64", input));
        if (room.fits(readable.toString())) {
            return Optional.of(readable);
        }
        return Optional.of(head(omitted).withBytes("inputGzipBase64", Gzip.compress(input)))
                .filter(letter -> room.fits(letter.toString()));
    }

    private JsonObject head(List<Part> omitted) {
        Throwable thrown = requireNonNullElse(failure.thrown().getCause(), failure.thrown());
        return new JsonObject()
                .with("why", MessageText.kebabCase(failure.why()))
                .with("error", failure.error())
                .withOptional(
                        "exception",
                        failure.why() == Why.STEP_FAILED ? thrown.getClass().getName() : null)
                .withOptional("source", source == null ? null : source.toFields())
                .withNames(
                        "omitted", omitted.stream().map(MessageText::kebabCase).toList());
    }

    private static byte @Nullable [] bytesOf(@Nullable Input input) {
        try {
            return input == null ? null : input.bytes();
        } catch (RuntimeException noJson) {
            return Utf8.encode(String.valueOf(input));
        }
    }
}
