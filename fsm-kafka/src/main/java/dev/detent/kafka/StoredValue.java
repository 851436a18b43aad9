package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.RestoreException;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.Interpreter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance's value in the store: its snapshot, and on a second line what only the runtime knows, if there is any.
 * Times are in epoch milliseconds.
 *
 * @param wake the time under which it is listed in {@link DeadlineIndex}
 * @param failures how often in a row its due work has failed
 * @param cause why it failed last; null if it has not
 * @param entered when it came to rest in its state, if states are timed
 * @param requested the attempts that await an answer, by the key of their task
 */
record StoredValue(
        String snapshot,
        long wake,
        int failures,
        @Nullable String cause,
        long entered,
        Map<String, Requested> requested) {
    private static final long FIRST_RETRY = 1_000;
    private static final int MAX_DOUBLINGS = 8;

    /**
     * An attempt that has been asked for.
     *
     * @param deadline {@link PendingWork#NEVER} if the task has no time-out
     * @param resends how often its request came to nothing because a loader of contexts threw
     * @param resendAt when to send its request again; {@link PendingWork#NEVER} while an answer is awaited
     */
    record Requested(int attempt, long deadline, int resends, long resendAt) {
        boolean awaitsAnswer() {
            return resendAt == PendingWork.NEVER;
        }
    }

    /** @throws RestoreException if the second line is malformed */
    static StoredValue read(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        int end = text.indexOf('\n');
        if (end < 0) {
            return new StoredValue(text, PendingWork.NEVER, 0, null, Interpreter.UNKNOWN_TIME, Map.of());
        }
        try {
            return read(text.substring(0, end), RecordFields.parse(text.substring(end + 1)));
        } catch (IllegalArgumentException bad) {
            throw new RestoreException("the line after the snapshot is malformed: " + bad.getMessage());
        }
    }

    private static StoredValue read(String snapshot, RecordFields notes) {
        Map<String, Requested> requested = new LinkedHashMap<>();
        for (String key : notes.object("requested").keySet()) {
            RecordFields request = notes.within("requested").within(key);
            requested.put(
                    key,
                    new Requested(
                            request.count("attempt"),
                            number(request, "deadline", PendingWork.NEVER),
                            request.has("resends") ? request.count("resends") : 0,
                            number(request, "resendAt", PendingWork.NEVER)));
        }
        return new StoredValue(
                snapshot,
                number(notes, "wake", PendingWork.NEVER),
                notes.has("failures") ? notes.count("failures") : 0,
                notes.optionalText("cause").orElse(null),
                number(notes, "entered", Interpreter.UNKNOWN_TIME),
                requested);
    }

    private static long number(RecordFields fields, String key, long ifAbsent) {
        return fields.has(key) ? fields.number(key) : ifAbsent;
    }

    /** The same instance, to be woken after a pause that doubles with each failure. */
    StoredValue postponed(long now, int earlierFailures, String why) {
        return new StoredValue(snapshot, now + pause(earlierFailures), earlierFailures + 1, why, entered, requested);
    }

    /** The same instance, to be woken after the longest pause. */
    StoredValue postponedLongest(long now) {
        return new StoredValue(snapshot, now + pause(MAX_DOUBLINGS), failures, cause, entered, requested);
    }

    /** The same instance, which will ask again for an attempt if it awaits that attempt's answer. */
    StoredValue withResend(String key, int attempt, long now) {
        Requested request = requested.get(key);
        if (request == null || request.attempt() != attempt || !request.awaitsAnswer()) {
            return this;
        }
        long resendAt = now + pause(request.resends());
        Map<String, Requested> changed = new LinkedHashMap<>(requested);
        changed.put(key, new Requested(attempt, PendingWork.NEVER, request.resends() + 1, resendAt));
        return new StoredValue(snapshot, Math.min(wake, resendAt), failures, cause, entered, changed);
    }

    private static long pause(int earlierFailures) {
        return FIRST_RETRY << Math.min(earlierFailures, MAX_DOUBLINGS);
    }

    byte[] bytes() {
        if (wake == PendingWork.NEVER && entered == Interpreter.UNKNOWN_TIME && requested.isEmpty()) {
            return Utf8.encode(snapshot);
        }
        RecordFields requests = new RecordFields();
        requested.forEach((key, request) -> requests.withJson(
                key,
                new RecordFields()
                        .with("attempt", request.attempt())
                        .with("deadline", unless(PendingWork.NEVER, request.deadline()))
                        .with("resends", unless(0, request.resends()))
                        .with("resendAt", unless(PendingWork.NEVER, request.resendAt()))
                        .toString()));
        RecordFields notes = new RecordFields()
                .with("wake", unless(PendingWork.NEVER, wake))
                .with("failures", unless(0, failures))
                .with("cause", cause)
                .with("entered", unless(Interpreter.UNKNOWN_TIME, entered));
        return Utf8.encode(
                snapshot + "\n" + (requested.isEmpty() ? notes : notes.withJson("requested", requests.toString())));
    }

    private static @Nullable Long unless(long absent, long value) {
        return value == absent ? null : value;
    }
}
