package dev.detent.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Attempt;
import dev.detent.PermanentFailureException;
import dev.detent.internal.step.Agenda;
import java.time.Instant;
import java.util.Optional;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one attempt at a task. Send the answer to the workflow's input, under the same record key. {@link
 * TaskWorker} answers with the task that is bound in Java. {@code toString} gives its JSON.
 *
 * <pre>{@code
 * requests.mapValues(request -> request.succeeded(gateway.charge(request.key())))
 * }</pre>
 */
public final class TaskRequest {
    private final Fields fields;

    private TaskRequest(Fields fields) {
        this.fields = fields;
    }

    static TaskRequest of(Attempt<?> attempt, long deadline, String snapshot) {
        return new TaskRequest(new Fields()
                .with("task", attempt.task())
                .with("key", attempt.key())
                .with("attempt", attempt.number())
                .with(
                        "deadline",
                        deadline == Agenda.NEVER
                                ? null
                                : Instant.ofEpochMilli(deadline).toString())
                .withJson("snapshot", snapshot));
    }

    /** Writes and reads its JSON, in UTF-8. */
    public static Serde<TaskRequest> serde() {
        return Utf8.serde(TaskRequest::new);
    }

    /** The task's name. */
    public String task() {
        return fields.text("task");
    }

    /** The same on every attempt, and different each time that the state is entered. */
    public String key() {
        return fields.text("key");
    }

    /** From 1. */
    public int attempt() {
        return fields.count("attempt");
    }

    /** When the attempt times out; empty if the task has no {@code timeout}. */
    public Optional<Instant> deadline() {
        return fields.time("deadline");
    }

    /** The instance when the attempt was asked for, with its data. */
    public String snapshot() {
        return fields.json("snapshot");
    }

    /**
     * The answer to an attempt that succeeded.
     *
     * @param result a map or a record with the task's {@code result} fields
     */
    public Input succeeded(@Nullable Object result) {
        return Input.of(answer("done").with("result", PlainValues.ofResult(result)), null);
    }

    /** The answer to an attempt that failed; for good, if with a {@link PermanentFailureException}. */
    public Input failed(Throwable failure) {
        String error =
                requireNonNullElse(failure.getMessage(), failure.getClass().getName());
        return Input.of(
                answer("failed").with("error", error).with("permanent", failure instanceof PermanentFailureException),
                failure);
    }

    private Fields answer(String type) {
        return Input.typed(type).with("task", task()).with("key", key()).with("attempt", attempt());
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
