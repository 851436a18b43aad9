package dev.detent.async;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The future of a call. This future, and each future derived from it, knows which instance must run before it can
 * complete. {@link DeadlockDetector} uses that knowledge to keep a step that waits for such a future from hanging.
 */
final class ReplyFuture<T> extends CompletableFuture<T> {
    private static final VarHandle CLAIMED;

    static {
        try {
            CLAIMED = MethodHandles.lookup().findVarHandle(ReplyFuture.class, "claimed", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no field to claim", e);
        }
    }

    /** The call's own future, from which this one is derived. It may be this future itself. */
    private final ReplyFuture<?> origin;

    /** The cell to which the call was posted. Set before the call's future is handed out. */
    private @Nullable InstanceCell<?, ?, ?> cell;

    @SuppressWarnings("UnusedVariable") // Through CLAIMED.
    private volatile boolean claimed;

    ReplyFuture() {
        origin = this;
    }

    private ReplyFuture(ReplyFuture<?> origin) {
        this.origin = origin;
    }

    void addressTo(InstanceCell<?, ?, ?> addressee) {
        cell = addressee;
    }

    /**
     * Claims the right to complete the call, and returns true to the first caller only. Closing the runtime may race
     * with the end of a step, and whichever claims the reply decides the call's result.
     */
    boolean claim() {
        return CLAIMED.compareAndSet(this, false, true);
    }

    void fail(Throwable failure) {
        if (claim()) {
            completeExceptionally(failure);
        }
    }

    /** Returns the cell that this future still waits for, or null if there is none. */
    @Nullable
    InstanceCell<?, ?, ?> blockedBy() {
        return isDone() || origin.isDone() ? null : origin.cell;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new ReplyFuture<>(origin);
    }

    @Override
    public T join() {
        try {
            DeadlockDetector.helpUntilDone(this);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        DeadlockDetector.helpUntilDone(this);
        return super.get();
    }
}
