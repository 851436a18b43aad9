package dev.detent.internal.table;

/**
 * A trigger that belongs to one state: one of its timers, the end of its task, or its completion.
 *
 * @param delay a timer's, in milliseconds
 * @param name such as {@code after 30m}, {@code done:transfer} or, for a completion, {@code done:Review}
 * @param guarded whether any of its transitions is written with a guard
 * @param twin the trigger that stands for it when behaviour is compared: see {@link StateSchedule#twin()}
 */
public record InternalTrigger(Kind kind, int state, long delay, String name, int twin, boolean guarded) {
    /** What gives the signal. */
    public enum Kind {
        TIMER,
        TASK_DONE,
        TASK_FAILED,
        /** Raised within the step that enters the state's final child, or finishes its last region. */
        COMPLETION
    }
}
