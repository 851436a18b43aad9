package dev.detent;

import java.util.List;
import java.util.Map;

/**
 * A checked and compiled workflow. It is immutable: make one and share it between threads.
 *
 * <pre>{@code
 * var instance = orders.resume(order.status(), order);
 * instance.fire(PAY).orThrow();
 * order.setStatus(instance.state());
 * }</pre>
 *
 * @param <S> the states: an enum, or {@code String}
 * @param <E> the events: an enum, or {@code String}
 * @param <C> the context, the service's own object that guards and actions work on; {@code Void} if there is none
 */
public interface Workflow<S, E, C> {
    /** What snapshots, meters and logs call it. */
    String name();

    /** What snapshots record. Those of a lower version are upgraded as they are restored. */
    int version();

    /** The declared states, in written order. */
    List<S> states();

    /** The declared events, in written order. */
    List<E> events();

    /** What the minimizer found, whether or not it was asked to merge. */
    Minimization minimization();

    /**
     * Starts an instance: enters the initial state, and runs on until it comes to rest.
     *
     * @throws StepFailedException if a guard or an action throws
     */
    Instance<S, E, C> start(C context);

    /** Starts an instance of a workflow that has no context. */
    Instance<S, E, C> start();

    /**
     * Starts an instance with values for its {@code data} fields. Those with defaults may be left out.
     *
     * @throws IllegalArgumentException if a field is missing, unknown or does not fit
     */
    Instance<S, E, C> startWith(Map<String, ?> data, C context);

    /** Starts an instance that has data and no context. */
    Instance<S, E, C> startWith(Map<String, ?> data);

    /**
     * Gives an instance that is in {@code state}, or in the state that was once so named. No action runs.
     *
     * @throws RestoreException if the state is unknown, or one name cannot describe an instance of this workflow
     */
    Instance<S, E, C> resume(S state, C context);

    /** Resumes an instance of a workflow that has no context. */
    Instance<S, E, C> resume(S state);

    /**
     * Gives the instance that {@link Instance#snapshot()} described. No action runs.
     *
     * @throws RestoreException if the snapshot is malformed, or does not fit this workflow
     */
    Instance<S, E, C> restore(String snapshot, C context);

    /** Restores an instance of a workflow that has no context. */
    Instance<S, E, C> restore(String snapshot);
}
