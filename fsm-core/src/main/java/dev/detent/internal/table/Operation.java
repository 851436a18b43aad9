package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Assignment;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One instruction of an edge.
 *
 * @param name its action, event, message or state; empty for a {@code set}
 * @param assignments the entries of a {@code set}; else empty
 * @param subject the trigger that it raises, or the state that it starts or stops
 * @param twin what stands for that state when behaviour is compared: see {@link StateSchedule#twin()}
 */
public record Operation(Kind kind, String name, List<Assignment> assignments, int subject, int twin) {
    /** The effects that users write, and then those that the compiler adds. */
    public enum Kind {
        SET,
        DO,
        RAISE,
        EMIT,
        /** Arms a state's timers and queues its task. */
        START,
        /** Cancels them. */
        STOP
    }

    private static final int NO_SUBJECT = -1;

    public static Operation named(Kind kind, String name) {
        return new Operation(kind, name, List.of(), NO_SUBJECT, NO_SUBJECT);
    }

    public static Operation setting(List<Assignment> assignments) {
        return new Operation(Kind.SET, "", assignments, NO_SUBJECT, NO_SUBJECT);
    }

    public static Operation raising(String name, int trigger) {
        return new Operation(Kind.RAISE, name, List.of(), trigger, NO_SUBJECT);
    }

    /** Whether this is a {@code set} that can fail its step without any help from Java. */
    public boolean mayFail() {
        return assignments.stream().anyMatch(Assignment::mayFail);
    }

    /** Equal for operations that do the same, however their expressions were spaced or their entries ordered. */
    public Object behaviour() {
        return switch (kind) {
            case SET -> assignments.stream().collect(Collectors.toMap(Assignment::target, Assignment::value));
            case START, STOP -> List.of(kind, twin);
            case DO, RAISE, EMIT -> this;
        };
    }

    public static List<Object> behaviours(List<Operation> operations) {
        return Lists.map(operations, Operation::behaviour);
    }

    @Override
    public String toString() {
        return MessageText.kebabCase(kind) + " " + name
                + assignments.stream().map(Assignment::toString).collect(joining(", "));
    }
}
