package dev.detent.kafka;

import static java.util.Objects.requireNonNull;

import dev.detent.RestoreException;
import dev.detent.Workflow;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.LogScope;
import java.util.concurrent.TimeUnit;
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

    /** For a workflow that has no context. */
    public static TaskWorker of(Workflow<?, ?, Void> workflow) {
        return new TaskWorker(new Engine<>(workflow, null));
    }

    /** For a workflow with a context, which the function loads by the instance's id. */
    public static <C> TaskWorker of(Workflow<?, ?, C> workflow, Function<String, ? extends C> contexts) {
        return new TaskWorker(new Engine<>(workflow, requireNonNull(contexts, "contexts")));
    }

    /**
     * Makes the attempt in this thread, and waits for it; for an async task, until its time-out. If it cannot be made,
     * that is a failed attempt too.
     *
     * @throws RestoreException if the request is from a newer version of the workflow. It is then left for a newer
     *     worker, since an answer would use up an attempt
     */
    public Input run(String id, TaskRequest request) {
        LogScope scope = engine.reporter.logScope(id);
        try (scope) {
            Launch.Result<?> result = await(attempt(engine, id, request));
            return result.failure().map(request::failed).orElseGet(() -> request.succeeded(result.value()));
        } catch (RuntimeException failure) {
            if (failure instanceof RestoreException && engine.compareVersionOf(request.snapshot()) > 0) {
                throw failure;
            }
            return request.failed(failure);
        }
    }

    private static <C> Launch.Result<C> await(Launch<C> attempt) {
        return attempt.run()
                .completeOnTimeout(attempt.timedOut(), attempt.deadline(0), TimeUnit.MILLISECONDS)
                .join();
    }

    private static <S, E, C> Launch<C> attempt(Engine<S, E, C> engine, String id, TaskRequest request) {
        return engine.attempt(engine.revive(id, request.snapshot()), request.task(), request.key(), request.attempt());
    }
}
