package dev.detent.metrics;

/**
 * An optional Micrometer timer, recorded in addition to the counters. Each timer is off unless it is asked for, because
 * reading the clock costs more than a whole step.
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
