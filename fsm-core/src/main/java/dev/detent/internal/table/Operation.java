package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Assignment;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One instruction of an edge: an effect, or the start or stop of a state's timers and task.
 *
 * @param name the name of the action, event, message or state; empty for a {@code set}
 * @param assignments the entries of a {@code set}; empty for any other kind
 * @param subject the trigger that the operation raises, or the state whose timers and task it starts or stops
 * @param representative the state that stands for the started or stopped state when behaviour is compared: see
 *     {@link StateSchedule#representative()}
 */
public record Operation(Kind kind, String name, List<Assignment> assignments, int subject, int representative) {
    /** The kinds of operation: first the effects that users write, and then the operations that the compiler adds. */
    public enum Kind {
        SET,
        DO,
        RAISE,
        EMIT,
        /** Starts a state's timers and queues its task. */
        START,
        /** Cancels a state's timers and its task. */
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

    /** Returns whether this operation is a {@code set} that can fail its step even if no Java code fails. */
    public boolean mayFail() {
        return assignments.stream().anyMatch(Assignment::mayFail);
    }

    /**
     * Returns a key that is equal for operations that do the same thing, regardless of the spacing of their expressions
     * and the order of their entries.
     */
    public Object behaviour() {
        return switch (kind) {
            case SET -> assignments.stream().collect(Collectors.toMap(Assignment::target, Assignment::value));
            case START, STOP -> List.of(kind, representative);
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
