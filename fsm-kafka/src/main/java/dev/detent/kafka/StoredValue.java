package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.RestoreException;
import dev.detent.internal.driver.Backoff;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.Interpreter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance's value in the store: its snapshot, and on a second line what only the runtime knows, if there is any.
 * Times are in epoch milliseconds.
 *
 * @param wake the time under which the instance is listed in {@link DeadlineIndex}
 * @param failures how often in a row the instance's due work has failed
 * @param cause why that work failed last; null if it has not failed
 * @param entered when the instance came to rest in its state, if states are timed
 * @param requested the attempts that await an answer, by the key of their task
 */
record StoredValue(
        String snapshot,
        long wake,
        int failures,
        @Nullable String cause,
        long entered,
        Map<String, Requested> requested) {
    /**
     * An attempt whose request has been sent.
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

    /** Reads a stored value, and throws {@link RestoreException} if its second line is malformed. */
    static StoredValue read(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        int end = text.indexOf('\n');
        if (end < 0) {
            return new StoredValue(text, PendingWork.NEVER, 0, null, Interpreter.UNKNOWN_TIME, Map.of());
        }
        try {
            return read(text.substring(0, end), JsonObject.parse(text.substring(end + 1)));
        } catch (IllegalArgumentException bad) {
            throw new RestoreException("the line after the snapshot is malformed: " + bad.getMessage());
        }
    }

    private static StoredValue read(String snapshot, JsonObject notes) {
        Map<String, Requested> requested = new LinkedHashMap<>();
        for (String key : notes.object("requested").keySet()) {
            JsonObject request = notes.within("requested").within(key);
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

    private static long number(JsonObject fields, String key, long ifAbsent) {
        return fields.has(key) ? fields.number(key) : ifAbsent;
    }

    /** Returns a copy that is woken after a pause that doubles with each failure. */
    StoredValue postponed(long now, int earlierFailures, String why) {
        return new StoredValue(
                snapshot,
                now + Backoff.STORED.pauseAfter(earlierFailures + 1),
                earlierFailures + 1,
                why,
                entered,
                requested);
    }

    /** Returns a copy that is woken after the longest pause. */
    StoredValue postponedLongest(long now) {
        return new StoredValue(snapshot, now + Backoff.STORED.maxPause(), failures, cause, entered, requested);
    }

    /** Returns a copy that sends the attempt's request again, if the instance awaits that attempt's answer. */
    StoredValue withResend(String key, int attempt, long now) {
        Requested request = requested.get(key);
        if (request == null || request.attempt() != attempt || !request.awaitsAnswer()) {
            return this;
        }
        long resendAt = now + Backoff.STORED.pauseAfter(request.resends() + 1);
        Map<String, Requested> changed = new LinkedHashMap<>(requested);
        changed.put(key, new Requested(attempt, PendingWork.NEVER, request.resends() + 1, resendAt));
        return new StoredValue(snapshot, Math.min(wake, resendAt), failures, cause, entered, changed);
    }

    byte[] bytes() {
        if (wake == PendingWork.NEVER && entered == Interpreter.UNKNOWN_TIME && requested.isEmpty()) {
            return Utf8.encode(snapshot);
        }
        JsonObject requests = new JsonObject();
        requested.forEach((key, request) -> requests.with(
                key,
                new JsonObject()
                        .with("attempt", request.attempt())
                        .withOptional("deadline", unless(PendingWork.NEVER, request.deadline()))
                        .withOptional("resends", unless(0, request.resends()))
                        .withOptional("resendAt", unless(PendingWork.NEVER, request.resendAt()))));
        JsonObject notes = new JsonObject()
                .withOptional("wake", unless(PendingWork.NEVER, wake))
                .withOptional("failures", unless(0, failures))
                .withOptional("cause", cause)
                .withOptional("entered", unless(Interpreter.UNKNOWN_TIME, entered))
                .withOptional("requested", requested.isEmpty() ? null : requests);
        return Utf8.encode(snapshot + "\n" + notes);
    }

    private static @Nullable Long unless(long absent, long value) {
        return value == absent ? null : value;
    }
}
