package dev.detent.internal.step;

import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.Durations;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One input of a run, as {@code fsm run} takes it and traces give it. */
public record Cue(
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
        HOLDS,
        /** From here on, it does not. */
        FAILS,
        /** From here on, the context has the values of the payload. */
        CONTEXT
    }

    public static Cue of(Kind kind, String name, @Nullable Map<String, Object> payload) {
        return new Cue(kind, name, Duration.ZERO, payload);
    }

    public static Cue waiting(Duration time) {
        return new Cue(Kind.WAIT, Durations.format(time.toMillis()), time, null);
    }

    /** As it is typed, less the payload. */
    public String head() {
        return switch (kind) {
            case EVENT, COMPLETION -> name;
            case WAIT -> "+" + name;
            case DONE -> "done:" + name;
            case FAILED -> "failed:" + name;
            case HOLDS, FAILS -> "guard:" + name + "=" + (kind == Kind.HOLDS);
            case CONTEXT -> "context:";
        };
    }

    @Override
    public String toString() {
        return payload == null ? head() : head() + (kind == Kind.CONTEXT ? "" : " ") + Words.flow(payload);
    }
}
