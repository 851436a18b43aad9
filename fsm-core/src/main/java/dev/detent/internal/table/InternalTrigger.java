package dev.detent.internal.table;

import org.jspecify.annotations.Nullable;

/**
 * A trigger that belongs to one state: one of its timers, the end of its task, or its completion.
 *
 * @param timer the plan of a timer, and null for any other kind
 * @param name the trigger's name, such as {@code after 30m}, {@code done:transfer} or, for a completion,
 *     {@code done:Review}
 * @param representative the trigger that stands for this one when behaviour is compared: see
 *     {@link StateSchedule#representative()}
 * @param guarded whether any of the trigger's transitions is written with a guard
 * @param catchesUp whether a timer that repeats fires once for each round that it missed, and not just once
 */
public record InternalTrigger(
        Kind kind,
        int state,
        @Nullable TimerPlan timer,
        String name,
        int representative,
        boolean guarded,
        boolean catchesUp) {
    /** The cause of an internal trigger. */
    public enum Kind {
        TIMER,
        TASK_DONE,
        TASK_FAILED,
        /**
         * The state's completion, which is raised within the step that enters the state's final child or completes its
         * last region.
         */
        COMPLETION
    }
}
