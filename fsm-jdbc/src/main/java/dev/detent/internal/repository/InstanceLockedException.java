package dev.detent.internal.repository;

/** Thrown within a call when another step or another transaction has locked the instance. */
public final class InstanceLockedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InstanceLockedException() {
        super("the instance is locked", null, false, false);
    }
}
