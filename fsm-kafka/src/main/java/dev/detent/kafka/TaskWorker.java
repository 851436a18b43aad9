package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.PermanentFailureException;
import dev.detent.RestoreException;
import dev.detent.Workflow;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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
    private static final Logger LOG = LoggerFactory.getLogger(TaskWorker.class);
    private static final int MAX_PROBLEM_CHARS = 200;

    private final ProcessorCore<?, ?, ?> core;

    private TaskWorker(ProcessorCore<?, ?, ?> core) {
        this.core = core;
    }

    /** Returns a worker for a workflow that has no context. */
    public static TaskWorker of(Workflow<?, ?, Void> workflow) {
        return new TaskWorker(new ProcessorCore<>(workflow, null));
    }

    /** Returns a worker for a workflow with a context, which the function loads by the instance's id. */
    public static <C> TaskWorker of(Workflow<?, ?, C> workflow, Function<String, ? extends C> contexts) {
        return new TaskWorker(new ProcessorCore<>(workflow, requireNonNull(contexts, "contexts")));
    }

    /**
     * Makes the attempt in this thread, and waits for it. An async task is awaited until its time-out. If the loader of
     * contexts throws, the answer asks for the request to be sent again. A record that is not a request is logged, and
     * its answer becomes a dead letter of the workflow.
     *
     * <p>A request from another version of the workflow is run if this version can restore its snapshot and has its
     * task. Otherwise the answer asks for the request to be sent again, which uses up no attempt.
     */
    public Input run(@Nullable String id, @Nullable TaskRequest request) {
        if (id == null || id.isEmpty() || request == null) {
            return badRequest(id, request == null ? "it has no value" : "it has no key");
        }
        String problem = request.problem(!core.hasSensitiveFields()).orElse(null);
        if (problem != null) {
            return badRequest(id, problem);
        }
        LogScope scope = core.reporter.logScope(id);
        try (scope) {
            return answer(core, id, request);
        } catch (RuntimeException failure) {
            // The workflow drops this answer unless an instance waits for it, so the log may be its only trace.
            warn(
                    id,
                    "a request cannot be run: " + Utf8.prefix(String.valueOf(failure.getMessage()), MAX_PROBLEM_CHARS));
            return core.compareVersionOf(request.snapshot()) == 0
                    ? request.failed(failure)
                    : request.unstarted(failure);
        }
    }

    private Input badRequest(@Nullable String id, String problem) {
        String error = "a record in the topic of tasks is not a request: " + Utf8.prefix(problem, MAX_PROBLEM_CHARS);
        warn(requireNonNullElse(id, ""), error);
        return Input.of(Input.typed(ParsedInput.BAD_REQUEST).with("error", error), null);
    }

    private void warn(String id, String problem) {
        LOG.warn("{} {}", core.name(), MessageText.printable(quote(id) + ": " + problem));
    }

    private static <S, E, C> Input answer(ProcessorCore<S, E, C> core, String id, TaskRequest request) {
        RestingState initial = core.instanceFactory.restore(request.snapshot(), id);
        Interpreter<S, E, C> instance;
        try {
            instance = core.instance(id, initial);
        } catch (RuntimeException | Error failure) {
            if (ProcessorCore.isFatal(failure)) {
                throw failure;
            }
            return failure instanceof PermanentFailureException ? request.failed(failure) : request.unstarted(failure);
        }
        TaskAttempt<C> attempt =
                core.attempt(instance, request.task(), request.key(), request.serial(), request.attempt());
        if (!attempt.task().equals(request.task()) && core.compareVersionOf(request.snapshot()) > 0) {
            throw new RestoreException("version " + core.version() + " of " + quote(core.name()) + " does not run "
                    + quote(request.task()) + " in that state");
        }
        TaskAttempt.Result<C> result = attempt.run()
                .completeOnTimeout(attempt.timedOut(), attempt.timeout(), TimeUnit.MILLISECONDS)
                .join();
        return result.failure().map(request::failed).orElseGet(() -> succeeded(request, attempt, result.value()));
    }

    /** Reads the declared fields here, from the task's own object, with the code that every runtime uses. */
    private static Input succeeded(TaskRequest request, TaskAttempt<?> attempt, @Nullable Object result) {
        Map<String, Object> declared;
        try {
            declared = attempt.readResult(result);
        } catch (RuntimeException misfit) {
            return request.unusable(String.valueOf(misfit.getMessage()));
        }
        try {
            Input whole = request.done(withUndeclared(declared, result));
            if (request.hasRoomFor(whole)) {
                return whole;
            }
        } catch (RuntimeException unreadable) {
            // The exception's message may quote a sensitive part of the result.
            LOG.debug(
                    "the undeclared part of a result of {} cannot be read: {}",
                    quote(attempt.task()),
                    unreadable.getClass().getName());
        }
        return request.succeeded(declared);
    }

    /** Returns the declared fields with the rest of the result, which only {@code Listener.lateResult} sees. */
    private static @Nullable Object withUndeclared(Map<String, Object> declared, @Nullable Object result) {
        Object described = PlainValues.describe(result);
        if (declared.isEmpty()) {
            return described;
        }
        Map<String, @Nullable Object> whole = PlainValues.fieldsOf(described);
        whole.putAll(declared);
        return whole;
    }
}
