package dev.detent.async;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The future of a call. It knows which instance must run before it can complete, and so do the futures derived from it.
 * That lets {@link Waits} keep a step that waits for one from hanging.
 */
final class Reply<T> extends CompletableFuture<T> {
    private static final VarHandle CLAIMED;

    static {
        try {
            CLAIMED = MethodHandles.lookup().findVarHandle(Reply.class, "claimed", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no field to claim", e);
        }
    }

    /** The call's own future, which may be this one. */
    private final Reply<?> origin;

    /** Set before the call's future is handed out. */
    private @Nullable Slot<?, ?, ?> slot;

    @SuppressWarnings("UnusedVariable") // Through CLAIMED.
    private volatile boolean claimed;

    Reply() {
        origin = this;
    }

    private Reply(Reply<?> origin) {
        this.origin = origin;
    }

    void addressTo(Slot<?, ?, ?> addressee) {
        slot = addressee;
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
    Slot<?, ?, ?> blockedBy() {
        return isDone() || origin.isDone() ? null : origin.slot;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new Reply<>(origin);
    }

    @Override
    public T join() {
        try {
            Waits.helpUntilDone(this);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        Waits.helpUntilDone(this);
        return super.get();
    }
}
