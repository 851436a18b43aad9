package dev.detent.kafka;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.PermanentFailureException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An input, read whole before anything is done for it, so that a malformed one has no effect. */
interface Command extends Consumer<Turn<?, ?, ?>> {
    /** How an attempt ended. */
    record Answer(
            String task,
            String key,
            int attempt,
            @Nullable Object result,
            @Nullable Throwable failure) {}

    /** Throws a {@link Rejection} if the input is malformed. */
    static Command of(@Nullable Input input) {
        if (input == null) {
            throw Rejection.malformed("the record has no value");
        }
        try {
            return read(input, input.fields());
        } catch (RuntimeException bad) {
            throw Rejection.malformed(String.valueOf(bad.getMessage()));
        }
    }

    private static Command read(Input input, Fields fields) {
        String type = fields.text("type");
        switch (type) {
            case "event" -> {
                fields.allowOnly(List.of("type", "event", "payload"));
                String event = fields.text("event");
                return turn -> turn.send(event, fields.value("payload"));
            }
            case "start" -> {
                fields.allowOnly(List.of("type", "data"));
                Map<String, Object> data = fields.object("data");
                return turn -> turn.start(data);
            }
            case "restore" -> {
                fields.allowOnly(List.of("type", "snapshot"));
                String snapshot = fields.json("snapshot");
                return turn -> turn.restore(snapshot);
            }
            case "advance", "purge" -> {
                fields.allowOnly(List.of("type"));
                return type.equals("advance") ? Turn::advance : Turn::purge;
            }
            case "done" -> {
                fields.allowOnly(List.of("type", "task", "key", "attempt", "result"));
                return answer(fields, null);
            }
            case "failed" -> {
                fields.allowOnly(List.of("type", "task", "key", "attempt", "error", "permanent"));
                String error = fields.text("error");
                return answer(
                        fields,
                        input.failure()
                                .orElseGet(() -> fields.flag("permanent")
                                        ? new PermanentFailureException(error)
                                        : new RuntimeException(error)));
            }
            default ->
                throw new IllegalArgumentException("'type' must be start, event, advance, restore, purge, done or"
                        + " failed, but is " + quote(type));
        }
    }

    private static Command answer(Fields fields, @Nullable Throwable failure) {
        Answer answer = new Answer(
                fields.text("task"), fields.text("key"), fields.count("attempt"), fields.value("result"), failure);
        return turn -> turn.receive(answer);
    }
}
