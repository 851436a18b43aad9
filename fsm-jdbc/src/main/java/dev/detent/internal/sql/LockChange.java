package dev.detent.internal.sql;

import org.jspecify.annotations.Nullable;

/**
 * Locks an instance for a step that may run Java actions, or unlocks the instance if that step has written nothing.
 * While the instance is locked, its stamp is the lock's owner, so that no call which loaded it earlier can write.
 *
 * @param stamp the instance's stamp before it was locked; null for an instance that is not stored yet
 * @param lease the new lock; null to unlock
 */
public record LockChange(
        String id,
        @Nullable Long stamp,
        long owner,
        @Nullable Lease lease) implements InstanceWrite {
    public LockChange undone() {
        return new LockChange(id, stamp, owner, null);
    }
}
