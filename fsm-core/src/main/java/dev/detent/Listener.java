package dev.detent;

/**
 * Hears of the steps of every instance of a workflow, once each is settled. What a listener throws is logged, and
 * cannot fail the step.
 *
 * <pre>{@code
 * new Listener<State, Event, Order>() {
 *     public void emitted(InstanceView<State, Order> instance, String message) {
 *         bus.publish(message, instance.context().id());
 *     }
 * }
 * }</pre>
 */
public interface Listener<S, E, C> {
    /** An instance has started and come to rest. Resuming and restoring are not reported. */
    default void started(InstanceView<S, C> instance) {}

    /** A step has taken a transition, on an event or on anything else. */
    default void applied(InstanceView<S, C> instance, Outcome.Applied<S, E> outcome) {}

    /** An event was refused, and changed nothing. */
    default void refused(InstanceView<S, C> instance, Outcome.Refused<S, E> outcome) {}

    /** An event is held for later. */
    default void deferred(InstanceView<S, C> instance, Outcome.Deferred<S, E> outcome) {}

    /** Called after {@link #applied} for each held event that was then neither taken nor deferred. */
    default void dropped(InstanceView<S, C> instance, E event) {}

    /** An attempt at a task has failed, whether or not another is to come. */
    default void attemptFailed(InstanceView<S, C> instance, TaskResult<C> result) {}

    /** An attempt has ended after its state was left, and has changed nothing. If it succeeded, it may need undoing. */
    default void lateResult(InstanceView<S, C> instance, TaskResult<C> result) {}

    /** Called for each message of a step, in order, after {@link #started} or {@link #applied}. */
    default void emitted(InstanceView<S, C> instance, String message) {}

    /** A step has failed with {@code failure}, which its caller gets too. */
    default void failed(InstanceView<S, C> instance, Throwable failure) {}
}
