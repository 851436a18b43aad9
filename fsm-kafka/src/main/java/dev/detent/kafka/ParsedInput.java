package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.PermanentFailureException;
import dev.detent.RetryAfterException;
import dev.detent.SendOptions;
import dev.detent.internal.driver.EnumNames;
import dev.detent.internal.driver.NonStringKeys;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.UnusableResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An input that has been read in full before it is acted on, so that a malformed input has no effect.
 *
 * @param event the name that an input of the type {@code event} gives; null for any other
 * @param idempotencyKey the key of an event that has one
 * @param childEnd the end that a child reports; null for any other input
 */
record ParsedInput(
        String type,
        @Nullable String event,
        @Nullable String idempotencyKey,
        @Nullable ChildEnd childEnd,
        Consumer<RecordHandler<?, ?, ?>> action) {
    /** What is said in place of the parser's message, which quotes the record, if that may have a sensitive value. */
    static final String NOT_JSON = "it is not a JSON object";

    private static final int MAX_KEY_CHARACTERS = 255;
    private static final List<String> EVENT_KEYS = List.of(
            "type",
            "event",
            "payload",
            "idempotencyKey",
            "actor",
            "expectedRevision",
            EnumFields.KEY,
            ParsedInput.NON_STRING_KEYS);

    /** The type of the input that a worker sends in place of an answer, if the record it read was not a request. */
    static final String BAD_REQUEST = "bad-request";

    /** The key under which an event lists the keys of its payload that were not strings. */
    static final String NON_STRING_KEYS = "nonStringKeys";

    /**
     * How an attempt ended.
     *
     * @param started false if the worker could not call the task
     */
    record TaskAnswer(
            String task,
            String key,
            long serial,
            int attempt,
            boolean started,
            @Nullable Object result,
            EnumNames enums,
            @Nullable Throwable failure) {}

    /** Reads an input. If the input is malformed, the action throws an {@link InputRejectedException}. */
    static ParsedInput of(@Nullable Input input, boolean mayQuoteText) {
        try {
            return input == null ? malformed("the record has no value") : read(input, input.fields());
        } catch (RuntimeException bad) {
            return malformed(
                    mayQuoteText || !(bad.getCause() instanceof IOException)
                            ? String.valueOf(bad.getMessage())
                            : NOT_JSON);
        }
    }

    private static ParsedInput malformed(String cause) {
        return new ParsedInput("malformed", null, null, null, handler -> {
            throw InputRejectedException.malformed(cause);
        });
    }

    private static ParsedInput read(Input input, JsonObject fields) {
        String type = fields.text("type");
        if (!type.equals("event")) {
            ChildEnd end = type.equals(FamilyInput.END) ? ChildEnd.read(JsonObject.parse(fields.text("end"))) : null;
            return new ParsedInput(type, null, null, end, action(type, input, fields));
        }
        String event = fields.text("event");
        fields.allowOnly(EVENT_KEYS);
        EnumNames enums = input.enumsIn(fields, "payload");
        NonStringKeys keys = new NonStringKeys(Set.copyOf(fields.names(NON_STRING_KEYS)));
        SendOptions options = options(fields);
        return new ParsedInput(
                type,
                event,
                options.key().orElse(null),
                null,
                handler -> handler.send(event, fields.value("payload"), enums, keys, options));
    }

    private static SendOptions options(JsonObject fields) {
        SendOptions options = SendOptions.none();
        if (fields.has("idempotencyKey")) {
            String key = fields.text("idempotencyKey");
            if (key.isEmpty()
                    || key.codePointCount(0, key.length()) > MAX_KEY_CHARACTERS
                    || key.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
                throw new IllegalArgumentException(
                        "'idempotencyKey' must be text of 1 to " + MAX_KEY_CHARACTERS + " characters");
            }
            options = options.withKey(key);
        }
        if (fields.has("actor")) {
            options = options.withActor(fields.text("actor"));
        }
        return fields.has("expectedRevision")
                ? options.withExpectedRevision(fields.number("expectedRevision"))
                : options;
    }

    private static Consumer<RecordHandler<?, ?, ?>> action(String type, Input input, JsonObject fields) {
        switch (type) {
            case "retry" -> {
                fields.allowOnly(List.of("type", "actor", "reason"));
                InputDetails details = new InputDetails(null, fields.text("actor"), fields.text("reason"), Map.of());
                return handler -> handler.retryParked(details);
            }
            case "start" -> {
                fields.allowOnly(List.of("type", "data", EnumFields.KEY));
                Map<String, Object> data = fields.object("data");
                EnumNames enums = input.enumsIn(fields, "data");
                return handler -> handler.start(data, enums);
            }
            case "restore" -> {
                fields.allowOnly(List.of("type", "snapshot"));
                String snapshot = fields.json("snapshot");
                return handler -> handler.restore(snapshot);
            }
            case "advance", "purge" -> {
                fields.allowOnly(List.of("type"));
                return type.equals("advance") ? RecordHandler::advance : RecordHandler::purge;
            }
            case "done" -> {
                fields.allowOnly(
                        List.of("type", "task", "key", "serial", "attempt", "result", "unusable", EnumFields.KEY));
                return answer(input, fields, null);
            }
            case "failed" -> {
                fields.allowOnly(List.of(
                        "type", "task", "key", "serial", "attempt", "error", "permanent", "retryAfter", "unstarted"));
                return answer(input, fields, input.failure().orElseGet(() -> failure(fields)));
            }

            case FamilyInput.START, FamilyInput.CANCEL, FamilyInput.PURGE, FamilyInput.END -> {
                return FamilyInput.action(type, fields);
            }
            case BAD_REQUEST -> throw new IllegalArgumentException(fields.text("error"));
            default ->
                throw new IllegalArgumentException("'type' must be start, event, advance, restore, purge, retry, done"
                        + " or failed, but is " + quote(type));
        }
    }

    private static RuntimeException failure(JsonObject fields) {
        String error = fields.text("error");
        if (fields.flag("permanent")) {
            return new PermanentFailureException(error);
        }
        return fields.has("retryAfter")
                ? new RetryAfterException(
                        error, (Duration) Field.of("retryAfter", Type.DURATION).accept(fields.value("retryAfter")))
                : new RuntimeException(error);
    }

    private static Consumer<RecordHandler<?, ?, ?>> answer(
            Input input, JsonObject fields, @Nullable Throwable failure) {
        TaskAnswer answer = new TaskAnswer(
                fields.text("task"),
                fields.text("key"),
                fields.has("serial") ? fields.number("serial") : Invocation.NO_SERIAL,
                fields.count("attempt"),
                !fields.flag("unstarted"),
                fields.has("unusable") ? new UnusableResult(fields.text("unusable")) : fields.value("result"),
                input.enumsIn(fields, "result"),
                failure);
        return handler -> handler.receive(answer);
    }
}
