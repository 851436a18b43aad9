package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.time.Delay;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One input of a simulated run, in the form that {@code fsm run} accepts and that traces list.
 *
 * @param child the keys that lead to the descendant for which the input is meant; empty for the instance itself
 */
public record Stimulus(
        Kind kind, String name, Delay time, @Nullable Map<String, Object> payload, List<String> child) {
    /** The kinds of input. */
    public enum Kind {
        EVENT,
        /** Time passes on the clock, and the instance is told to advance. */
        WAIT,
        /** Time passes while the service is down, and the instance is then told to advance. */
        OUTAGE,
        DONE,
        FAILED,
        /**
         * A child finishes in the named state, with the payload as its output, without taking the steps that lead
         * there.
         */
        END,
        /**
         * A state becomes complete. Only a proof of equivalence produces this stimulus. In a real run, a completion is
         * part of a step.
         */
        COMPLETION,
        /** A Java guard returns true from this point on. */
        GUARD_TRUE,
        /** A Java guard returns false from this point on. */
        GUARD_FALSE,
        /** The context has the values of the payload from this point on. */
        CONTEXT
    }

    public static Stimulus of(Kind kind, String name, @Nullable Map<String, Object> payload) {
        return new Stimulus(kind, name, Delay.ZERO, payload, List.of());
    }

    public Stimulus withPayload(@Nullable Map<String, Object> values) {
        return new Stimulus(kind, name, time, values, child);
    }

    /** Returns this stimulus as one for the child with the given key. */
    public Stimulus forChild(String key) {
        return new Stimulus(
                kind,
                name,
                time,
                payload,
                Stream.concat(Stream.of(key), child.stream()).toList());
    }

    public static Stimulus waiting(Duration time) {
        return passing(Kind.WAIT, Delay.of(time));
    }

    /** Returns a {@link Kind#WAIT} or an {@link Kind#OUTAGE}. */
    public static Stimulus passing(Kind kind, Delay time) {
        return new Stimulus(kind, time.normalized().toString(), time, null, List.of());
    }

    /** Returns the stimulus as a user types it, without the payload. */
    public String textWithoutPayload() {
        String path = child.stream()
                .map(key -> "child:" + (key.matches("[^\\s\"]\\S*") ? key : StringLiterals.write(key)) + " ")
                .collect(joining());
        return path
                + switch (kind) {
                    case EVENT, COMPLETION -> name;
                    case WAIT -> "+" + name;
                    case OUTAGE -> "outage:" + name;
                    case DONE -> "done:" + name;
                    case FAILED -> "failed:" + name;
                    case END -> "end:" + name;
                    case GUARD_TRUE, GUARD_FALSE -> "guard:" + name + "=" + (kind == Kind.GUARD_TRUE);
                    case CONTEXT -> "context:";
                };
    }

    @Override
    public String toString() {
        return payload == null
                ? textWithoutPayload()
                : textWithoutPayload() + (kind == Kind.CONTEXT ? "" : " ") + MessageText.flowYaml(payload);
    }
}
