package dev.detent.internal.pending;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of a task that has an {@code undo}, from before its first attempt until it has been undone or is certain
 * to have had no effect. All the invocations of a state that share a key share one record. This record is immutable.
 *
 * @param serial the serial of the latest invocation that has made an attempt
 * @param result the declared fields of the task's result; null unless the task is known to have succeeded
 * @param open the attempts that have been launched, and whose end is not known
 */
public record UndoRecord(
        int state,
        String key,
        long serial,
        Effect effect,
        @Nullable Map<String, Object> result,
        List<OpenAttempt> open,
        Demand demand) {
    /** What is known of the task's effect, from the least to the most. */
    public enum Effect {
        /** Only an open attempt can have had an effect. */
        NONE,
        POSSIBLE,
        SUCCEEDED,
        /** The task has succeeded, and a step has taken its result. */
        COUNTED
    }

    /** Whether and why the task is to be undone. */
    public enum Demand {
        NONE,
        /** A {@code failed} transition has ended the compensation. The next {@code compensate} state continues it. */
        SUSPENDED,
        COMPENSATION,
        /** The instance was canceled, or the task succeeded too late. No transition keeps such a task from its undo. */
        UNCONDITIONAL
    }

    /**
     * An attempt that may still take effect.
     *
     * @param awaitedUntil {@link PendingWork#NEVER} until the attempt has timed out
     */
    public record OpenAttempt(Invocation invocation, long awaitedUntil) {
        boolean is(Invocation other) {
            return invocation.isSameAs(other) && invocation.attempt() == other.attempt();
        }
    }

    static UndoRecord of(Invocation task) {
        return new UndoRecord(task.state(), task.key(), task.serial(), Effect.NONE, null, List.of(), Demand.NONE);
    }

    public boolean isDue() {
        return demand == Demand.COMPENSATION || demand == Demand.UNCONDITIONAL;
    }

    public boolean isOf(Invocation invocation) {
        return state == invocation.state() && key.equals(invocation.key());
    }

    /** Returns whether the task is known to have succeeded. */
    public boolean hasSucceeded() {
        return effect.compareTo(Effect.SUCCEEDED) >= 0;
    }

    public Optional<OpenAttempt> openAttempt(Invocation attempt) {
        return open.stream().filter(own -> own.is(attempt)).findFirst();
    }

    UndoRecord with(Demand changed) {
        return new UndoRecord(state, key, serial, effect, result, open, changed);
    }

    UndoRecord atLeast(Effect known) {
        return known.compareTo(effect) > 0 ? new UndoRecord(state, key, serial, known, result, open, demand) : this;
    }

    UndoRecord opening(OpenAttempt attempt) {
        List<OpenAttempt> all = Stream.concat(closing(attempt.invocation()).open.stream(), Stream.of(attempt))
                .toList();
        return new UndoRecord(state, key, Math.max(serial, attempt.invocation().serial()), effect, result, all, demand);
    }

    UndoRecord closing(Invocation attempt) {
        return new UndoRecord(
                state,
                key,
                serial,
                effect,
                result,
                open.stream().filter(own -> !own.is(attempt)).toList(),
                demand);
    }

    /** Returns the record after a success. The other attempts have the same key, so they can add nothing to it. */
    UndoRecord succeeded(@Nullable Map<String, Object> fields) {
        return new UndoRecord(state, key, serial, effect, fields, List.of(), demand).atLeast(Effect.SUCCEEDED);
    }
}
