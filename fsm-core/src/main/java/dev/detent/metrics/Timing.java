package dev.detent.metrics;

/**
 * A timer to keep beside the counters. Each must be asked for, as reading the clock costs more than a whole step.
 *
 * <pre>{@code
 * Workflows.load(path).metrics(registry, Timing.STATES).compile();
 * }</pre>
 */
public enum Timing {
    /** {@code fsm.step.duration}: how long applied steps take, with any wait for async actions. */
    STEPS,
    /** {@code fsm.state.duration}: how long instances rest in a state, recorded when they come to rest in another. */
    STATES
}
