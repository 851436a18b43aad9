package dev.detent.bench.dispatch;

import dev.detent.bench.harness.Named;

/** A way to run the order workflow. To add one, implement this and list it in {@link DispatchGroup}. */
interface DispatchSubject extends Named {
    /** Declares the workflow, and starts an instance in {@link OrderState#CREATED}. This is not timed. */
    Instance start(OrderWorkflow workflow, Order order);
}
