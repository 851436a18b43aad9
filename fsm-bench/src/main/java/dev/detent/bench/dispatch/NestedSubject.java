package dev.detent.bench.dispatch;

/** A subject that has nested states and regions, and so can run the workload {@code nested} too. */
interface NestedSubject extends DispatchSubject {
    String WORKLOAD = "nested";

    /**
     * Declares {@link NestedState}'s tree with {@link NestedTransition#ALL}, and starts an instance. This is not timed.
     */
    Instance startNested(Order order);
}
