package dev.detent.internal.table;

import dev.detent.internal.definition.Durations;
import dev.detent.internal.diagnostic.MessageText;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One input of a run, as {@code fsm run} takes it and traces give it. */
public record Stimulus(
        Kind kind, String name, Duration time, @Nullable Map<String, Object> payload) {
    /** What happens. */
    public enum Kind {
        EVENT,
        /** The clock moves on, and the instance is told to advance. */
        WAIT,
        DONE,
        FAILED,
        /** A state becomes complete. Only a proof of equivalence gives this cue; in a real run it is part of a step. */
        COMPLETION,
        /** From here on, a Java guard holds. */
        GUARD_TRUE,
        /** From here on, it does not. */
        GUARD_FALSE,
        /** From here on, the context has the values of the payload. */
        CONTEXT
    }

    public static Stimulus of(Kind kind, String name, @Nullable Map<String, Object> payload) {
        return new Stimulus(kind, name, Duration.ZERO, payload);
    }

    public static Stimulus waiting(Duration time) {
        return new Stimulus(Kind.WAIT, Durations.format(time.toMillis()), time, null);
    }

    /** As it is typed, less the payload. */
    public String head() {
        return switch (kind) {
            case EVENT, COMPLETION -> name;
            case WAIT -> "+" + name;
            case DONE -> "done:" + name;
            case FAILED -> "failed:" + name;
            case GUARD_TRUE, GUARD_FALSE -> "guard:" + name + "=" + (kind == Kind.GUARD_TRUE);
            case CONTEXT -> "context:";
        };
    }

    @Override
    public String toString() {
        return payload == null ? head() : head() + (kind == Kind.CONTEXT ? "" : " ") + MessageText.flowYaml(payload);
    }
}
