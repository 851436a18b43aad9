package dev.detent.bench.dispatch;

/** A subject that can leave the state in the service's own object, and so can run {@code resume-and-fire} too. */
interface ResumingSubject extends DispatchSubject {
    String WORKLOAD = "resume-and-fire";

    /** Takes one event for any order, and gives its next status. */
    interface Step {
        OrderState fire(OrderState status, OrderEvent event, Order order);
    }

    /** Declares the workflow. This is not timed. */
    Step resuming(OrderWorkflow workflow);
}
