package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The in-memory runtime, which wraps each call in an envelope and posts it to the id's cell. */
final class MemoryRuntime<S, E, C> implements AsyncRuntime<S, E, C> {
    private final RuntimeCore<S, E, C> core;
    private final CompiledWorkflow<S, E, C> workflow;
    private final @Nullable Function<String, ? extends C> loader;

    MemoryRuntime(RuntimeBuilder<S, E, C> settings) {
        core = new RuntimeCore<>(settings);
        workflow = settings.workflow;
        loader = settings.loader;
    }

    @Override
    public CompletableFuture<Outcome.Applied<S, E>> start(String id) {
        return startWith(id, Map.of());
    }

    @Override
    public CompletableFuture<Outcome.Applied<S, E>> start(String id, C context) {
        return startWith(id, Map.of(), context);
    }

    @Override
    public CompletableFuture<Outcome.Applied<S, E>> startWith(String id, Map<String, ?> data) {
        return postStart(id, data, () -> load(id));
    }

    @Override
    public CompletableFuture<Outcome.Applied<S, E>> startWith(String id, Map<String, ?> data, C context) {
        return postStart(id, data, () -> context);
    }

    @Override
    public CompletableFuture<Void> resume(String id, S state) {
        return postRestore(id, resumed(state), () -> load(id));
    }

    @Override
    public CompletableFuture<Void> resume(String id, S state, C context) {
        return postRestore(id, resumed(state), () -> context);
    }

    @Override
    public CompletableFuture<Void> restore(String id, String snapshot) {
        return postRestore(id, restored(id, snapshot), () -> load(id));
    }

    @Override
    public CompletableFuture<Void> restore(String id, String snapshot, C context) {
        return postRestore(id, restored(id, snapshot), () -> context);
    }

    @Override
    public CompletableFuture<Outcome<S, E>> send(String id, E event) {
        return send(id, event, null);
    }

    @Override
    public CompletableFuture<Outcome<S, E>> send(String id, E event, @Nullable Object payload) {
        return core.post(id, new InputEnvelope.SendCall<>(requireNonNull(event, "event"), payload));
    }

    @Override
    public CompletableFuture<List<Outcome.Applied<S, E>>> advance(String id) {
        return core.post(id, new InputEnvelope.AdvanceCall<>());
    }

    @Override
    public CompletableFuture<Integer> retryParked(String id) {
        return core.post(id, new InputEnvelope.RetryParked<>());
    }

    @Override
    public CompletableFuture<List<S>> states(String id) {
        return ask(id, cell -> cell.instance().states());
    }

    @Override
    public CompletableFuture<Map<String, Object>> data(String id) {
        return ask(id, cell -> cell.instance().data());
    }

    @Override
    public CompletableFuture<List<Option<E>>> options(String id) {
        return options(id, null);
    }

    @Override
    public CompletableFuture<List<Option<E>>> options(String id, @Nullable Object payload) {
        return ask(id, cell -> cell.instance().options(payload));
    }

    @Override
    public CompletableFuture<String> snapshot(String id) {
        return ask(id, cell -> cell.instance().snapshot());
    }

    @Override
    public CompletableFuture<String> evict(String id) {
        return ask(id, cell -> {
            String snapshot = cell.instance().snapshot();
            cell.release();
            return snapshot;
        });
    }

    @Override
    public CompletableFuture<Void> reaches(String id, S state) {
        workflow.linked().checkState(state);
        return core.post(id, new Envelope.StateWait<>(state));
    }

    @Override
    public int size() {
        return core.size();
    }

    @Override
    public void close() {
        core.close();
    }

    private CompletableFuture<Outcome.Applied<S, E>> postStart(
            String id, Map<String, ?> data, Supplier<@Nullable C> context) {
        Map<String, ?> values = new HashMap<>(data);
        return core.post(
                id,
                new InputEnvelope.StartCall<>(
                        () -> instance(id, workflow.instanceFactory().start(values), context.get())));
    }

    private CompletableFuture<Void> postRestore(
            String id, Supplier<RestingState> initial, Supplier<@Nullable C> context) {
        return core.post(id, new Envelope.Restore<>(() -> instance(id, initial.get(), context.get())));
    }

    private Supplier<RestingState> resumed(S state) {
        requireNonNull(state, "state");
        return () -> workflow.instanceFactory().resume(state);
    }

    private Supplier<RestingState> restored(String id, String snapshot) {
        requireNonNull(snapshot, "snapshot");
        return () -> workflow.instanceFactory().restore(snapshot, id);
    }

    private <R> CompletableFuture<R> ask(String id, Function<InstanceCell<S, E, C>, R> question) {
        return core.post(id, new Envelope.Query<>(question));
    }

    private Interpreter<S, E, C> instance(String id, RestingState initial, @Nullable C context) {
        return new Interpreter<>(workflow.linked(), id, context, initial);
    }

    private @Nullable C load(String id) {
        return loader == null ? null : loader.apply(id);
    }
}
