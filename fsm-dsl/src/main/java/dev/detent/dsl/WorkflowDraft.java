package dev.detent.dsl;

import dev.detent.Action;
import dev.detent.Diagnostic;
import dev.detent.Guard;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.Listener;
import dev.detent.Workflow;
import dev.detent.internal.assembly.Assembler;
import dev.detent.internal.assembly.FrontEnd;
import java.io.UncheckedIOException;
import java.util.List;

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

    public WorkflowDraft<S, E, C> limit(Limit limit, int value) {
        assembler.limit(limit, value);
        return this;
    }

    /**
     * Gives every finding, in written order.
     *
     * @throws UncheckedIOException if the YAML file cannot be opened
     */
    public final List<Diagnostic> check() {
        return assembler.check(frontEnd);
    }

    /**
     * Compiles the workflow, and logs its warnings. Later changes to this draft do not affect it.
     *
     * @throws InvalidWorkflowException if there are errors
     * @throws UncheckedIOException if the YAML file cannot be opened
     */
    public final Workflow<S, E, C> compile() {
        return assembler.compile(frontEnd);
    }
}
