package dev.detent.kafka;

import static java.util.Objects.requireNonNull;

import dev.detent.Workflow;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.LogScope;
import java.util.function.Function;

/**
 * Answers requests with the tasks that a workflow has bound. Thread-safe.
 *
 * <pre>{@code
 * topology.stream("order-tasks", Consumed.with(Serdes.String(), TaskRequest.serde()))
 *         .mapValues(TaskWorker.of(workflow)::run)
 *         .to("order-inputs", Produced.with(Serdes.String(), Input.serde()));
 * }</pre>
 */
public final class TaskWorker {
    private final Engine<?, ?, ?> engine;

    private TaskWorker(Engine<?, ?, ?> engine) {
        this.engine = engine;
    }

    public static TaskWorker of(Workflow<?, ?, Void> workflow) {
        return new TaskWorker(new Engine<>(workflow, null));
    }

    /** For a workflow with a context, which the function loads by the instance's id. */
    public static <C> TaskWorker of(Workflow<?, ?, C> workflow, Function<String, ? extends C> contexts) {
        return new TaskWorker(new Engine<>(workflow, requireNonNull(contexts, "contexts")));
    }

    /** Makes the attempt in this thread, and waits for it. If it cannot be made, that is a failed attempt too. */
    public Input run(String id, TaskRequest request) {
        LogScope scope = engine.reporter.logScope(id);
        try (scope) {
            Launch.Result<?> result = attempt(engine, id, request).run().join();
            return result.failure()
                    .map(request::failed)
                    .orElseGet(() -> request.succeeded(PlainValues.ofResult(result.value())));
        } catch (RuntimeException failure) {
            return request.failed(failure);
        }
    }

    private static <S, E, C> Launch<C> attempt(Engine<S, E, C> engine, String id, TaskRequest request) {
        return engine.attempt(engine.revive(id, request.snapshot()), request.task(), request.key(), request.attempt());
    }
}
