package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Assignment;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One instruction of an edge: an effect, or the start or stop of a state's timers and task.
 *
 * @param name the name of the action, event, message or state; empty for a {@code set}
 * @param assignments the entries of a {@code set}; empty for any other kind
 * @param payload the fields that a {@code raise} or an {@code emit} carries, or the condition and the values of a
 *     {@code log}; empty for any other kind
 * @param subject the trigger that the operation raises, or the state whose timers and task it starts or stops
 * @param representative the state that stands for the started or stopped state when behaviour is compared: see
 *     {@link StateSchedule#representative()}
 */
public record Operation(
        Kind kind,
        String name,
        List<Assignment> assignments,
        List<Assignment> payload,
        int subject,
        int representative) {
    /** The kinds of operation: first the effects that users write, and then the operations that the compiler adds. */
    public enum Kind {
        SET,
        DO,
        RAISE,
        EMIT,
        /** Is no part of the behaviour: it has no {@link #entries()}, and no check or comparison sees it. */
        LOG,
        /** Starts a state's timers and queues its task. */
        START,
        /** Cancels a state's timers and its task. */
        STOP
    }

    private static final int NO_SUBJECT = -1;

    public static Operation named(Kind kind, String name) {
        return new Operation(kind, name, List.of(), List.of(), NO_SUBJECT, NO_SUBJECT);
    }

    public static Operation setting(List<Assignment> assignments) {
        return new Operation(Kind.SET, "", assignments, List.of(), NO_SUBJECT, NO_SUBJECT);
    }

    public static Operation raising(String name, int trigger) {
        return new Operation(Kind.RAISE, name, List.of(), List.of(), trigger, NO_SUBJECT);
    }

    public Operation withPayload(List<Assignment> fields) {
        return new Operation(kind, name, assignments, fields, subject, representative);
    }

    /** Returns the entries of a {@code set}, or the fields of a payload. */
    public List<Assignment> entries() {
        return kind == Kind.LOG ? List.of() : evaluated();
    }

    /** Returns all that an instance evaluates for this operation. */
    public List<Assignment> evaluated() {
        return kind == Kind.SET ? assignments : payload;
    }

    public Operation withEntries(UnaryOperator<Assignment> replacement) {
        return new Operation(
                kind,
                name,
                Lists.map(assignments, replacement),
                Lists.map(payload, replacement),
                subject,
                representative);
    }

    /** Returns whether this operation can fail its step even if no Java code fails. */
    public boolean mayFail() {
        return entries().stream().anyMatch(Assignment::mayFail);
    }

    /**
     * Returns a key that is equal for operations that do the same thing, regardless of the spacing of their expressions
     * and the order of their entries.
     */
    public Object behaviour() {
        return switch (kind) {
            case SET -> assignments.stream().collect(Collectors.toMap(Assignment::target, Assignment::value));
            case START, STOP -> List.of(kind, representative);
            case DO, RAISE, EMIT, LOG ->
                payload.isEmpty()
                        ? this
                        : List.of(kind, name, Lists.map(payload, entry -> List.of(entry.target(), entry.value())));
        };
    }

    public static List<Object> behaviours(List<Operation> operations) {
        return Lists.map(withoutLogs(operations), Operation::behaviour);
    }

    public static List<Operation> withoutLogs(List<Operation> operations) {
        return operations.stream()
                .filter(operation -> operation.kind != Kind.LOG)
                .toList();
    }

    @Override
    public String toString() {
        String entries = entries().stream().map(Assignment::toString).collect(joining(", "));
        return MessageText.kebabCase(kind) + " " + name + (payload.isEmpty() ? entries : "(" + entries + ")");
    }
}
