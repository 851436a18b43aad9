package dev.detent.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.Words;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * An input that could not be taken, or a due step that failed. Neither changed the instance. {@code toString} gives its
 * JSON.
 *
 * <pre>{@code
 * deadLetters.flatMapValues(letter -> letter.input().stream().toList())   // to send them again
 * }</pre>
 */
public final class DeadLetter {
    private static final int LONGEST_ERROR = 2_000;

    /** JSON writes each of these in six bytes. */
    private static final Pattern ESCAPED_AT_LENGTH = Pattern.compile("[\\x00-\\x1f&&[^\\t\\n\\r]]");

    /** The cause. */
    public enum Why {
        /** The record has no key or is no input, or its starting data does not fit. */
        MALFORMED,
        /** No instance has the id. */
        UNKNOWN_ID,
        /** A start or a restore of an instance that exists. */
        ID_IN_USE,
        /** A purge of an instance that is still running. */
        NOT_FINISHED,
        /** The instance is stranded, or was written by a newer version. */
        UNRESTORABLE,
        /** More steps were due before the input than one transaction can take. */
        BACKLOG,
        /** A guard, an action or the loader of contexts threw. */
        STEP_FAILED
    }

    private final Fields fields;
    private final @Nullable Throwable failure;

    private DeadLetter(Fields fields, @Nullable Throwable failure) {
        this.fields = fields;
        this.failure = failure;
    }

    static DeadLetter of(Why why, Throwable failure, @Nullable Input input) {
        String error = requireNonNullElse(failure.getMessage(), failure.toString());
        Fields fields = new Fields()
                .with("why", Words.kebab(why))
                .with("error", error.substring(0, Math.min(error.length(), LONGEST_ERROR)))
                .with(
                        "exception",
                        why == Why.STEP_FAILED
                                ? requireNonNullElse(failure.getCause(), failure)
                                        .getClass()
                                        .getName()
                                : null);
        if (input != null) {
            byte[] bytes = bytesOf(input);
            Utf8.decode(bytes)
                    .filter(text -> !ESCAPED_AT_LENGTH.matcher(text).find())
                    .ifPresentOrElse(
                            text -> fields.with("input", text),
                            () -> fields.with("inputBase64", Base64.getEncoder().encodeToString(bytes)));
        }
        return new DeadLetter(fields, failure);
    }

    private static byte[] bytesOf(Input input) {
        try {
            return input.bytes();
        } catch (RuntimeException noJson) {
            return Utf8.encode(input.toString());
        }
    }

    /** Writes and reads its JSON, in UTF-8. */
    public static Serde<DeadLetter> serde() {
        return Utf8.serde(fields -> new DeadLetter(fields, null));
    }

    /** The cause. */
    public Why why() {
        return fields.constant("why", Why.class);
    }

    /** What went wrong, in words. */
    public String error() {
        return fields.text("error");
    }

    /** The input, byte for byte. Empty for a record with no value, and for a due step that no input waited for. */
    public Optional<Input> input() {
        return fields.optionalText("input")
                .map(Utf8::encode)
                .or(() -> fields.optionalText("inputBase64").map(Base64.getDecoder()::decode))
                .map(Input::of);
    }

    /** What was thrown. Empty once the letter has been through a topic. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
