package dev.detent.internal.store;

/** Thrown within a call when another step or another transaction has locked the instance. */
final class InstanceLockedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InstanceLockedException() {
        super("the instance is locked", null, false, false);
    }
}
