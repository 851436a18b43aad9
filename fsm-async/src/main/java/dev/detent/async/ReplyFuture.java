package dev.detent.async;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The future of a call. It knows which instance must run before it can complete, and so do the futures derived from it.
 * That lets {@link DeadlockDetector} keep a step that waits for one from hanging.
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

    /** The call's own future, which may be this one. */
    private final ReplyFuture<?> origin;

    /** Set before the call's future is handed out. */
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

    /** Closing may race with the end of a step. Whichever claims the reply decides what the call came to. */
    boolean claim() {
        return CLAIMED.compareAndSet(this, false, true);
    }

    void fail(Throwable failure) {
        if (claim()) {
            completeExceptionally(failure);
        }
    }

    /** The slot that this still waits for. */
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
