package dev.detent.async;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.snapshot.StoredFamily;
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
    final RuntimeCore<S, E, C> core;
    final CompiledWorkflow<S, E, C> workflow;
    private final @Nullable Function<String, ? extends C> loader;

    MemoryRuntime(RuntimeBuilder<S, E, C> settings, RuntimeFamily family) {
        core = new RuntimeCore<>(settings, family);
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
        return postSnapshot(id, snapshot, () -> load(id));
    }

    @Override
    public CompletableFuture<Void> restore(String id, String snapshot, C context) {
        return postSnapshot(id, snapshot, () -> context);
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
        return core.post(id, new SnapshotCall<>(false, false, StoredFamily::withDescendants));
    }

    @Override
    public CompletableFuture<Map<String, String>> children(String id) {
        return ask(id, cell -> cell.instance().children());
    }

    @Override
    @SuppressWarnings("unchecked") // The types have been compared.
    public <T, U, V> AsyncRuntime<T, U, V> child(Workflow<T, U, V> child) {
        MemoryRuntime<?, ?, ?> runtime = core.family
                .find(child.name())
                .filter(found -> !found.equals(this))
                .orElseThrow(() -> new IllegalArgumentException(
                        quote(workflow.name()) + " has no child workflow " + quote(child.name())));
        runtime.workflow.requireInterchangeable(child);
        return (AsyncRuntime<T, U, V>) runtime;
    }

    @Override
    public CompletableFuture<String> evict(String id) {
        return core.post(id, new SnapshotCall<>(true, false, StoredFamily::withDescendants));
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
        core.family.close(this);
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
        return core.post(id, new Envelope.Restore<>(() -> instance(id, initial.get(), context.get()), false));
    }

    private Supplier<RestingState> resumed(S state) {
        requireNonNull(state, "state");
        return () -> workflow.instanceFactory().resume(state);
    }

    private CompletableFuture<Void> postSnapshot(String id, String snapshot, Supplier<@Nullable C> context) {
        requireNonNull(snapshot, "snapshot");
        return core.post(
                id,
                new Envelope.Restore<>(
                        () -> {
                            Interpreter<S, E, C> instance =
                                    instance(id, workflow.instanceFactory().restore(snapshot, id), context.get());
                            if (!workflow.children().isEmpty()) {
                                core.family.restoreDescendants(workflow, instance, snapshot);
                            }
                            return instance;
                        },
                        false));
    }

    /** Adds a child that its parent has made or restored. */
    CompletableFuture<Void> adopt(String id, RestingState state, @Nullable Object contextOfParent) {
        Envelope.Restore<S, E, C> call =
                new Envelope.Restore<>(() -> instance(id, state, workflow.contextFrom(contextOfParent)), true);
        core.postInternal(id, call);
        return call.reply;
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
