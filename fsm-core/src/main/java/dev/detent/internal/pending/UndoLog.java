package dev.detent.internal.pending;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The tasks of an instance that may have to be undone. This record is immutable.
 *
 * @param records the records, in the order in which their tasks began
 */
public record UndoLog(List<UndoRecord> records) {
    public static final UndoLog NONE = new UndoLog(List.of());

    /** The most records that an instance keeps. Each is a part of every snapshot. */
    static final int MAX_RECORDS = 1_000;

    public boolean isEmpty() {
        return records.isEmpty();
    }

    public boolean isFull() {
        return records.size() >= MAX_RECORDS;
    }

    public Optional<UndoRecord> recordOf(Invocation invocation) {
        return records.stream().filter(own -> own.isOf(invocation)).findFirst();
    }

    /** Returns whether an undo is due, or may become due when an open attempt ends. */
    public boolean hasWork() {
        return records.stream().anyMatch(own -> own.isDue() || !own.open().isEmpty());
    }

    /** Returns the time at which the first attempt that has timed out is no longer awaited. */
    long nextExpiry() {
        long next = PendingWork.NEVER;
        for (UndoRecord own : records) {
            for (UndoRecord.OpenAttempt attempt : own.open()) {
                next = Math.min(next, attempt.awaitedUntil());
            }
        }
        return next;
    }

    UndoLog map(UnaryOperator<UndoRecord> change) {
        return new UndoLog(records.stream().map(change).toList());
    }

    /** Returns the log with the invocation's record changed. The record is added if there is none. */
    UndoLog changing(Invocation invocation, UnaryOperator<UndoRecord> change) {
        return recordOf(invocation).isPresent()
                ? map(own -> own.isOf(invocation) ? change.apply(own) : own)
                : appending(change.apply(UndoRecord.of(invocation)));
    }

    UndoLog appending(UndoRecord added) {
        return new UndoLog(Stream.concat(records.stream(), Stream.of(added)).toList());
    }

    UndoLog without(Predicate<UndoRecord> dropped) {
        return new UndoLog(records.stream().filter(dropped.negate()).toList());
    }
}
