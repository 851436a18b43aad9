package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.AsyncAction;
import dev.detent.Call;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.CallSites;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An async action in progress, and the {@link Call} that the action was given. Each async action has its own call
 * object, because the action may still be running after a time-out and must not affect a later step. This class is
 * thread-safe.
 */
public final class AsyncActionCall<S, E, C> implements Call<S, E, C> {
    private final InstanceState<S, E, C> instance;
    private final @Nullable E event;
    private final Supplier<S> from;
    private final Supplier<S> to;
    private final @Nullable Object payload;
    private final @Nullable PayloadReader payloadReader;
    private final Slots data;
    private final List<PendingWork.QueuedEvent> raised = new ArrayList<>();

    /** Completes when the wait ends. It always completes normally, and its value is the failure, if any. */
    private final CompletableFuture<Optional<Throwable>> end = new CompletableFuture<>();

    private @Nullable CompletionStage<?> future;

    private AsyncActionCall(StepContext<S, E, C> instance) {
        this.instance = instance;
        this.event = instance.event();
        this.from = instance.stateOf(CallSites.End.SOURCE);
        this.to = instance.stateOf(CallSites.End.TARGET);
        this.payload = instance.payload();
        this.payloadReader = instance.latestMicrostep().payloadReader;
        this.data = instance.stagedData();
    }

    static <S, E, C> AsyncActionCall<S, E, C> start(AsyncAction<S, E, C> action, StepContext<S, E, C> instance)
            throws Exception {
        AsyncActionCall<S, E, C> call = new AsyncActionCall<>(instance);
        call.future = requireNonNull(action.run(call), "the action returned null, not a future");
        call.future.whenComplete((result, failure) -> call.end(failure));
        return call;
    }

    /** Returns the future that the action returned. */
    public CompletionStage<?> future() {
        return requireNonNull(future);
    }

    /**
     * Ends the wait, unless it has already ended. The action's own future is not completed or cancelled, because other
     * code may be waiting for it.
     */
    public void end(@Nullable Throwable failure) {
        end.complete(Optional.ofNullable(failure).map(AsyncActionCall::unwrap));
    }

    static Throwable unwrap(Throwable failure) {
        return failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
    }

    /** Runs {@code wake} once the wait has ended, in the thread that ends it. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only schedules work, and does not throw.
    public void onEnd(Runnable wake) {
        end.thenRun(wake);
    }

    /** Ends the wait with a failure, because the action has taken this long. */
    public void timeOut(Duration timeout) {
        end(new TimeoutException("it did not end within " + timeout));
    }

    /** Returns a future that completes normally when the wait ends, which is at the time-out if one is given. */
    @SuppressWarnings("FutureReturnValueIgnored") // Ending a wait cannot fail.
    public CompletableFuture<?> whenEnded(@Nullable Duration timeout) {
        if (timeout != null) {
            end.copy().orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).exceptionally(late -> {
                timeOut(timeout);
                return Optional.empty();
            });
        }
        return end.copy();
    }

    boolean hasEnded() {
        return end.isDone();
    }

    @Nullable
    Throwable failure() {
        return end.join().orElse(null);
    }

    synchronized List<PendingWork.QueuedEvent> raised() {
        return raised;
    }

    @Override
    public void raise(E event) {
        raise(event, null);
    }

    @Override
    public synchronized void raise(E event, @Nullable Object eventPayload) {
        if (hasEnded()) {
            throw new IllegalStateException("this action has ended or timed out, so it can raise nothing more");
        }
        raised.add(instance.linked.raisedEvent(event, eventPayload));
    }

    @Override
    public String id() {
        return instance.id();
    }

    @Override
    public C context() {
        return instance.context();
    }

    @Override
    public Map<String, Object> data() {
        return data.toMap(instance.linked.table.fields().data());
    }

    @Override
    public @Nullable E event() {
        return event;
    }

    @Override
    public @Nullable Object payload() {
        return payload;
    }

    @Override
    public <P> P payload(Class<P> type) {
        try {
            return Call.super.payload(type);
        } catch (IllegalArgumentException failure) {
            return StepContext.recordOfFieldsAsRead(type, payloadReader, payload)
                    .orElseThrow(() -> StepFailures.ofConversion(payloadReader, payload, failure));
        }
    }

    @Override
    public S from() {
        return from.get();
    }

    @Override
    public S to() {
        return to.get();
    }
}
