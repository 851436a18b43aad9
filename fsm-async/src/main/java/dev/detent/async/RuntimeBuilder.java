package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects a runtime's settings. The runtime copies them, so later changes to the builder do not affect it. */
final class RuntimeBuilder<S, E, C> implements AsyncRuntime.Builder<S, E, C> {
    final CompiledWorkflow<S, E, C> workflow;

    @Nullable
    Executor executor;

    @Nullable
    Executor taskExecutor;

    @Nullable
    Function<String, ? extends C> loader;

    int mailboxCapacity = 1_000;

    Duration actionTimeout = Duration.ofSeconds(30);
    Duration closeTimeout = Duration.ofSeconds(30);
    int keepFinished = 10_000;

    /** How long a step or an attempt runs before it is reported as stalled. Only tests change this value. */
    Duration stallThreshold = Duration.ofSeconds(30);

    RuntimeBuilder(Workflow<S, E, C> workflow) {
        this.workflow = CompiledWorkflow.of(workflow);
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> executor(Executor executor) {
        this.executor = requireNonNull(executor, "executor");
        return this;
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> taskExecutor(Executor executor) {
        taskExecutor = requireNonNull(executor, "executor");
        return this;
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> contexts(Function<String, ? extends C> loader) {
        this.loader = requireNonNull(loader, "loader");
        return this;
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> mailboxCapacity(int capacity) {
        require(capacity > 0, "mailboxCapacity must be positive, not " + capacity);
        mailboxCapacity = capacity;
        return this;
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> actionTimeout(Duration timeout) {
        require(!timeout.isNegative() && !timeout.isZero(), "actionTimeout must be positive, not " + timeout);
        actionTimeout = timeout;
        return this;
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> closeTimeout(Duration timeout) {
        require(!timeout.isNegative(), "closeTimeout cannot be " + timeout);
        closeTimeout = timeout;
        return this;
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> keepFinished(int count) {
        require(count >= 0, "keepFinished cannot be " + count);
        keepFinished = count;
        return this;
    }

    @Override
    public AsyncRuntime.Builder<S, E, C> evictFinished() {
        return keepFinished(0);
    }

    @Override
    public AsyncRuntime<S, E, C> build() {
        RuntimeFamily family = new RuntimeFamily();
        MemoryRuntime<S, E, C> runtime = new MemoryRuntime<>(this, family);
        family.add(runtime, this);
        return runtime;
    }

    /** Returns the settings of a child's runtime. */
    <T, U, V> RuntimeBuilder<T, U, V> forChild(CompiledWorkflow<T, U, V> child) {
        RuntimeBuilder<T, U, V> own = new RuntimeBuilder<>(child);
        own.executor = executor;
        own.taskExecutor = taskExecutor;
        own.mailboxCapacity = mailboxCapacity;
        own.actionTimeout = actionTimeout;
        own.closeTimeout = closeTimeout;
        own.keepFinished = keepFinished;
        own.stallThreshold = stallThreshold;
        return own;
    }

    private static void require(boolean valid, String message) {
        if (!valid) {
            throw new IllegalArgumentException(message);
        }
    }
}
