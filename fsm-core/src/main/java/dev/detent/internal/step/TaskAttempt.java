package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Attempt;
import dev.detent.Task;
import dev.detent.TaskResult;
import dev.detent.internal.binding.AsyncTaskAdapter;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.Payloads;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.UndoRecord;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.time.Durations;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a task. This class is immutable, so the attempt can run in any thread while the instance continues.
 */
public final class TaskAttempt<C> implements Attempt<C> {
    /** How an attempt ended. */
    public record Result<C>(
            TaskAttempt<C> attempt, @Nullable Object value, Optional<Throwable> failure) implements TaskResult<C> {}

    public final TaskPlan plan;
    private final InstanceState<?, ?, C> instance;
    private final Invocation invocation;
    private final Map<String, Object> data;
    private final Optional<Map<String, Object>> undoneResult;

    public TaskAttempt(Interpreter<?, ?, C> instance, Invocation invocation) {
        this.instance = instance;
        this.invocation = invocation;
        plan = instance.planOf(invocation);
        data = instance.data();
        undoneResult = invocation.isUndo()
                ? instance.pendingWork().undoLog().recordOf(invocation).map(UndoRecord::result)
                : Optional.empty();
    }

    /**
     * Calls the task, and returns a future of the result. The future always completes normally, and does so in this
     * thread unless the task is async.
     */
    public CompletableFuture<Result<C>> run() {
        Task<C> task = instance.linked.task(plan.name());
        try {
            if (task instanceof AsyncTaskAdapter<C> asyncTask) {
                CompletableFuture<Result<C>> ended = new CompletableFuture<>();
                asyncTask
                        .run(this)
                        .whenComplete((value, failure) -> ended.complete(
                                failure == null ? succeeded(value) : failed(AsyncActionCall.unwrap(failure))));
                return ended;
            }
            return CompletableFuture.completedFuture(succeeded(task.run(this)));
        } catch (Throwable thrown) {
            // Errors are caught too: no caller waits for a task, so a failure can only be reported to its state.
            StepFailures.keepInterrupt(thrown);
            return CompletableFuture.completedFuture(failed(thrown));
        }
    }

    public Result<C> succeeded(@Nullable Object value) {
        return new Result<>(this, value, Optional.empty());
    }

    /**
     * Returns the declared fields of a result, read as the instance will read them.
     *
     * @throws RuntimeException if the result does not fit, or cannot be read
     */
    public Map<String, Object> readResult(@Nullable Object value) {
        return Payloads.fields(plan.result(), value);
    }

    public Result<C> failed(Throwable failure) {
        return new Result<>(this, null, Optional.of(failure));
    }

    public Result<C> timedOut() {
        return failed(new TimeoutException(
                "the task " + quote(task()) + " did not end within " + Durations.format(plan.timeout())));
    }

    /** Returns the invocation as it was when this attempt was launched. */
    public Invocation invocation() {
        return invocation;
    }

    /** Returns the milliseconds that an attempt may take, or {@link PendingWork#NEVER} if there is no limit. */
    public long timeout() {
        return deadline(0);
    }

    /** Returns the time at which an attempt that begins now times out, or {@link PendingWork#NEVER}. */
    public long deadline(long now) {
        return plan.timeout() == 0 ? PendingWork.NEVER : now + plan.timeout();
    }

    @Override
    public String task() {
        return plan.name();
    }

    @Override
    public String key() {
        return invocation.key();
    }

    @Override
    public int number() {
        return invocation.attempt();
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
        return data;
    }

    @Override
    public Optional<Map<String, Object>> result() {
        return undoneResult;
    }

    /** Returns whether the task has an undo, so that the instance itself takes back a success that comes too late. */
    public boolean hasUndo() {
        return plan.undo() != null;
    }

    @Override
    public String toString() {
        return "attempt " + number() + " of " + plan.attempts() + " at " + quote(task());
    }
}
