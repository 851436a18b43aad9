package dev.detent.internal.store;

import dev.detent.internal.repository.InstanceLockedException;
import dev.detent.jdbc.Message;
import org.jspecify.annotations.Nullable;

/**
 * How a claimed work item has ended.
 *
 * @param needsRemoval whether the item is an attempt whose row no commit has deleted
 * @param delivered the last message that the outbox has accepted, if any
 * @param name the name of what has failed, if that is not the item's own name
 */
record WorkResult(
        boolean needsRemoval,
        @Nullable Message delivered,
        @Nullable Throwable failure,
        @Nullable String name) {
    static final WorkResult DONE = new WorkResult(false, null, null, null);
    static final WorkResult TO_REMOVE = new WorkResult(true, null, null, null);

    static WorkResult failed(Throwable failure) {
        return new WorkResult(false, null, StoreCall.cause(failure), null);
    }

    /** Returns whether the item could not begin, because its instance is locked. */
    boolean isSkipped() {
        return failure instanceof InstanceLockedException;
    }
}
