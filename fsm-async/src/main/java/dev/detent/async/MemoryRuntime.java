package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.step.Snapshot;
import dev.detent.internal.step.SnapshotJson;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns each call into a letter for the id's slot. */
final class MemoryRuntime<S, E, C> implements AsyncRuntime<S, E, C> {
    private final Host<S, E, C> host;
    private final CompiledWorkflow<S, E, C> workflow;
    private final @Nullable Function<String, ? extends C> loader;

    MemoryRuntime(RuntimeBuilder<S, E, C> settings) {
        host = new Host<>(settings);
        workflow = settings.workflow;
        loader = settings.loader;
    }

    @Override
    public CompletableFuture<Outcome.Applied<S, E>> start(String id) {
        return host.post(id, new Letter.Start<>(() -> load(id)));
    }

    @Override
    public CompletableFuture<Outcome.Applied<S, E>> start(String id, C context) {
        return host.post(id, new Letter.Start<>(() -> context));
    }

    @Override
    public CompletableFuture<Void> resume(String id, S state) {
        requireNonNull(state, "state");
        return host.post(id, new Letter.TakeUp<>(() -> {
            int row = workflow.restorer().rowOf(state);
            return new AsyncInstance<>(workflow.program(), id, load(id), row, 0);
        }));
    }

    @Override
    public CompletableFuture<Void> restore(String id, String json) {
        requireNonNull(json, "snapshot");
        return host.post(id, new Letter.TakeUp<>(() -> {
            Snapshot snapshot = SnapshotJson.read(json);
            int row = workflow.restorer().rowOf(snapshot);
            return new AsyncInstance<>(workflow.program(), id, load(id), row, snapshot.revision());
        }));
    }

    @Override
    public CompletableFuture<Outcome<S, E>> send(String id, E event) {
        return send(id, event, null);
    }

    @Override
    public CompletableFuture<Outcome<S, E>> send(String id, E event, @Nullable Object payload) {
        return host.post(id, new Letter.Send<>(requireNonNull(event, "event"), payload));
    }

    @Override
    public CompletableFuture<List<Outcome.Applied<S, E>>> advance(String id) {
        return host.post(id, new Letter.Advance<>());
    }

    @Override
    public CompletableFuture<List<S>> states(String id) {
        return ask(id, slot -> slot.instance().states());
    }

    @Override
    public CompletableFuture<List<Option<E>>> options(String id) {
        return ask(id, slot -> slot.instance().options());
    }

    @Override
    public CompletableFuture<String> snapshot(String id) {
        return ask(id, slot -> slot.instance().snapshot());
    }

    @Override
    public CompletableFuture<String> evict(String id) {
        return ask(id, slot -> {
            String snapshot = slot.instance().snapshot();
            slot.release();
            return snapshot;
        });
    }

    @Override
    public CompletableFuture<Void> reaches(String id, S state) {
        return host.post(id, new Letter.Watch<>(state, workflow.restorer().rowsWith(state)));
    }

    @Override
    public int size() {
        return host.size();
    }

    @Override
    public void close() {
        host.close();
    }

    private <R> CompletableFuture<R> ask(String id, Function<Slot<S, E, C>, R> question) {
        return host.post(id, new Letter.Question<>(question));
    }

    private @Nullable C load(String id) {
        return loader == null ? null : loader.apply(id);
    }
}
