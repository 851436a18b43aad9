package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.AsyncAction;
import dev.detent.Call;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.CallSites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An async action in progress, and the call that it was given. It has a call of its own, because after a time-out it
 * may still be running, and must not reach into whatever step comes next. Thread-safe.
 */
public final class AsyncActionCall<S, E, C> implements Call<S, E, C> {
    private final InstanceState<S, E, C> instance;
    private final @Nullable E event;
    private final Supplier<S> from;
    private final Supplier<S> to;
    private final @Nullable Object payload;
    private final Slots data;
    private final List<Integer> raised = new ArrayList<>();

    /** Completes normally, with the failure if there was one. */
    private final CompletableFuture<Optional<Throwable>> end = new CompletableFuture<>();

    private @Nullable CompletionStage<?> stage;

    private AsyncActionCall(StepContext<S, E, C> instance) {
        this.instance = instance;
        this.event = instance.event();
        this.from = instance.stateOf(CallSites.End.SOURCE);
        this.to = instance.stateOf(CallSites.End.TARGET);
        this.payload = instance.payload();
        this.data = instance.stagedData();
    }

    static <S, E, C> AsyncActionCall<S, E, C> start(AsyncAction<S, E, C> action, StepContext<S, E, C> instance)
            throws Exception {
        AsyncActionCall<S, E, C> suspension = new AsyncActionCall<>(instance);
        suspension.stage = requireNonNull(action.run(suspension), "the action returned null, not a future");
        suspension.stage.whenComplete((result, failure) -> suspension.end(failure));
        return suspension;
    }

    /** What the action returned. */
    public CompletionStage<?> stage() {
        return requireNonNull(stage);
    }

    /** Ends the wait, unless it has ended. The action's own stage is left alone: others may be waiting for it. */
    public void end(@Nullable Throwable failure) {
        end.complete(Optional.ofNullable(failure).map(AsyncActionCall::unwrap));
    }

    static Throwable unwrap(Throwable failure) {
        return failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
    }

    /** Runs {@code wake} once the wait has ended, in the thread that ends it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Waking only schedules, and does not throw.
    public void onEnd(Runnable wake) {
        end.thenRun(wake);
    }

    public void awaitEnd() {
        end.join();
    }

    boolean hasEnded() {
        return end.isDone();
    }

    @Nullable
    Throwable failure() {
        return end.join().orElse(null);
    }

    synchronized List<Integer> raised() {
        return raised;
    }

    @Override
    public synchronized void raise(E event) {
        if (hasEnded()) {
            throw new IllegalStateException("this action has ended or timed out, so it can raise nothing more");
        }
        raised.add(instance.program.raisable(event));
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
        return data.toMap(instance.program.table.fields().data());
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
    public S from() {
        return from.get();
    }

    @Override
    public S to() {
        return to.get();
    }
}
