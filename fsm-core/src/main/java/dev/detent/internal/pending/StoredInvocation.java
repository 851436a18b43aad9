package dev.detent.internal.pending;

import java.util.Map;

/** An {@link Invocation} as a snapshot describes it. */
public record StoredInvocation(
        String state,
        String task,
        String key,
        long serial,
        int attempt,
        Invocation.Status status,
        long due,
        Map<String, Object> fields) {
    public StoredInvocation inState(String name) {
        return new StoredInvocation(name, task, key, serial, attempt, status, due, fields);
    }
}
