package dev.detent.dsl;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.AsyncTask;
import dev.detent.Diagnostic;
import dev.detent.Guard;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.Listener;
import dev.detent.Task;
import dev.detent.Workflow;
import dev.detent.internal.assembly.Assembler;
import dev.detent.internal.assembly.FrontEnd;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * A workflow that is not compiled yet: bind Java to its names, then check or compile it. Not thread-safe.
 *
 * <pre>{@code
 * Workflows.load(path, Order.class)
 *     .guard("inStock", call -> call.context().inStock())
 *     .action("capture", payments::capture)
 *     .compile();
 * }</pre>
 */
public sealed class WorkflowDraft<S, E, C> permits WorkflowBuilder {
    final Assembler<S, E, C> assembler;
    private final FrontEnd frontEnd;

    WorkflowDraft(FrontEnd frontEnd, Assembler<S, E, C> assembler) {
        this.frontEnd = frontEnd;
        this.assembler = assembler;
    }

    /** Binds the guard that YAML calls as {@code name()}. A name is bound once. */
    public WorkflowDraft<S, E, C> guard(String name, Guard<S, E, C> guard) {
        assembler.guard(CallSite.name(name), guard);
        return this;
    }

    /** Binds an action. A name is bound once. */
    public WorkflowDraft<S, E, C> action(String name, Action<S, E, C> action) {
        assembler.action(CallSite.name(name), action);
        return this;
    }

    /** Binds an action that returns a future. A sync instance cannot run a workflow that uses one. */
    public WorkflowDraft<S, E, C> asyncAction(String name, AsyncAction<S, E, C> action) {
        assembler.asyncAction(CallSite.name(name), action);
        return this;
    }

    /** Binds a task. A name is bound once. */
    public WorkflowDraft<S, E, C> task(String name, Task<C> task) {
        assembler.task(CallSite.name(name), task);
        return this;
    }

    /** Binds a task that returns a future. A sync instance cannot run a workflow that uses one. */
    public WorkflowDraft<S, E, C> asyncTask(String name, AsyncTask<C> task) {
        assembler.asyncTask(CallSite.name(name), task);
        return this;
    }

    /**
     * Binds a {@code context} field to an accessor. Without this, {@code total} is read by {@code total()}, {@code
     * getTotal()} or {@code isTotal()}, or by its key if the context is a map.
     */
    public WorkflowDraft<S, E, C> accessor(String field, Function<? super C, ?> accessor) {
        assembler.accessor(CallSite.name(field), Object.class, requireNonNull(accessor, "accessor"), null);
        return this;
    }

    /** As {@link #accessor}, for an int, with no boxing. */
    public WorkflowDraft<S, E, C> intAccessor(String field, ToLongFunction<? super C> accessor) {
        assembler.accessor(CallSite.name(field), long.class, accessor::applyAsLong, accessor);
        return this;
    }

    /** Counts transitions, refusals and failures in the registry, and keeps the timers that are asked for. */
    public WorkflowDraft<S, E, C> metrics(MeterRegistry registry, Timing... timers) {
        assembler.metrics(registry, Set.copyOf(List.of(timers)));
        return this;
    }

    /** Sets the clock that timers, tasks and the timing of states go by; by default, the system's. */
    public WorkflowDraft<S, E, C> clock(Clock clock) {
        assembler.clock(clock);
        return this;
    }

    /**
     * Gives sync instances an id, such as {@code Order::id}. Their steps then run with the workflow and the id in
     * SLF4J's MDC, as those of the other runtimes always do; that costs more than the step itself.
     */
    public WorkflowDraft<S, E, C> identifyBy(Function<? super C, ?> id) {
        assembler.identifyBy(id);
        return this;
    }

    /** Adds a listener, which hears of every instance. Listeners are called in the order in which they were added. */
    public WorkflowDraft<S, E, C> listener(Listener<S, E, C> listener) {
        assembler.listener(listener);
        return this;
    }

    /** Merges redundant states. The first declared name of each group survives; the others still resume and restore. */
    public WorkflowDraft<S, E, C> minimize() {
        assembler.minimize();
        return this;
    }

    /** Raises or lowers a bound on the size of the definition. */
    public WorkflowDraft<S, E, C> limit(Limit limit, int value) {
        assembler.limit(limit, value);
        return this;
    }

    /**
     * Gives every finding, in written order.
     *
     * @throws UncheckedIOException if the file cannot be opened
     */
    public final List<Diagnostic> check() {
        return assembler.check(frontEnd);
    }

    /**
     * Compiles the workflow, and logs its warnings. Later changes to this draft do not affect it.
     *
     * @throws InvalidWorkflowException if there are errors
     * @throws UncheckedIOException if the file cannot be opened
     */
    public final Workflow<S, E, C> compile() {
        return assembler.compile(frontEnd);
    }
}
