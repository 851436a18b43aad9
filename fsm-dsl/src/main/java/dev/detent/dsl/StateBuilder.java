package dev.detent.dsl;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Action;
import dev.detent.Workflow;
import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Declares the settings of one state. Entry and exit effects run in the order in which they are added.
 *
 * <pre>{@code
 * .state(PAID, paid -> paid.entry("notify", mail::confirm).tags("open").was("CHARGED"))
 * }</pre>
 */
public final class StateBuilder<S, E, C> {
    final Name name;
    final List<Name> was = new ArrayList<>();
    final List<Name> children = new ArrayList<>();
    boolean isFinal;
    boolean accepting;

    private final DefinitionCollector<S, E, C> declared;
    private final EffectListBuilder entry = new EffectListBuilder(false);
    private final EffectListBuilder exit = new EffectListBuilder(false);
    private final List<String> tags = new ArrayList<>();
    private final List<Name> allow = new ArrayList<>();
    private final List<Name> defer = new ArrayList<>();
    /** The entry or the exit, whichever was given an effect last. */
    private EffectListBuilder latest = entry;

    private Nesting.Kind kind = Nesting.Kind.PLAIN;
    private boolean hasChildStates;
    private List<Name> initial = List.of();
    private @Nullable TaskBuilder task;
    private @Nullable ChildrenBuilder childInstances;
    private boolean compensates;
    private final List<Name> output = new ArrayList<>();
    private @Nullable String description;

    StateBuilder(Name name, DefinitionCollector<S, E, C> declared) {
        this.name = name;
        this.declared = declared;
    }

    /**
     * Adds children to this state. One child is active at a time, and by default the first child is the initial one.
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final StateBuilder<S, E, C> states(S child, S... others) {
        return addChildren(Nesting.Kind.PLAIN, declared.stateNames(child, others));
    }

    /** Makes this state parallel, with the given children as its regions. All the regions are active together. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final StateBuilder<S, E, C> regions(S region, S... others) {
        return addChildren(Nesting.Kind.PARALLEL, declared.stateNames(region, others));
    }

    private StateBuilder<S, E, C> addChildren(Nesting.Kind nestingKind, List<Name> nested) {
        if (hasChildStates && kind != nestingKind) {
            throw new IllegalStateException(quote(name.text()) + " can have states or regions, but not both");
        }
        hasChildStates = true;
        kind = kind.isHistory() ? kind : nestingKind;
        children.addAll(nested);
        return this;
    }

    /**
     * Sets the states that are entered by default when this state is entered. For a history state, sets the states that
     * are entered while no history has been recorded.
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final StateBuilder<S, E, C> initial(S state, S... inOtherRegions) {
        initial = declared.stateNames(state, inOtherRegions);
        return this;
    }

    /** Adds a shallow history state, a target that stands for the children of this state that were last active. */
    public StateBuilder<S, E, C> history(S child) {
        return addHistoryState(child, Nesting.Kind.SHALLOW_HISTORY);
    }

    /** Adds a deep history state, a target that stands for the leaves within this state that were last active. */
    public StateBuilder<S, E, C> deepHistory(S child) {
        return addHistoryState(child, Nesting.Kind.DEEP_HISTORY);
    }

    private StateBuilder<S, E, C> addHistoryState(S child, Nesting.Kind historyKind) {
        declared.settings(child).kind = historyKind;
        children.add(declared.stateName(child));
        return this;
    }

    /** Defers the given events while this state is active and no transition takes them. */
    @SafeVarargs
    public final StateBuilder<S, E, C> defer(E... events) {
        for (E event : events) {
            defer.add(declared.eventName(event));
        }
        return this;
    }

    /**
     * Gives this state a task with one attempt. The task starts after the commit of the step that enters this state.
     * The task's Java code is bound to the name separately.
     */
    public StateBuilder<S, E, C> task(String name) {
        return task(name, settings -> {});
    }

    /**
     * Gives this state a task with the given settings. The task starts after the commit of the step that enters this
     * state. The task's Java code is bound to the name separately.
     */
    public StateBuilder<S, E, C> task(String name, Consumer<TaskBuilder> settings) {
        if (task != null) {
            throw new IllegalStateException(
                    quote(this.name.text()) + " has a task already; for several, give it a region for each");
        }
        task = new TaskBuilder(CallSite.name(name));
        settings.accept(task);
        return this;
    }

    /**
     * Starts instances of another workflow when this state is entered. The state is done when they have finished, and
     * leaving it cancels those that still run.
     */
    public StateBuilder<S, E, C> children(Workflow<?, ?, ?> workflow, Consumer<ChildrenBuilder> settings) {
        if (childInstances != null) {
            throw new IllegalStateException(
                    quote(name.text()) + " has children already; for several kinds, give it a region for each");
        }
        Name child = CallSite.name(workflow.name());
        declared.assembler.child(child, workflow);
        childInstances = new ChildrenBuilder(child);
        settings.accept(childInstances);
        return this;
    }

    /** Runs the undos of the tasks that have run, the latest first, when this state is entered. It is then done. */
    public StateBuilder<S, E, C> compensate() {
        compensates = true;
        return this;
    }

    /** Names the data fields that an instance gives to its parent when it finishes in this final state. */
    public StateBuilder<S, E, C> output(String... fields) {
        output.addAll(CallSite.names(fields));
        return this;
    }

    /** Runs the named action on entry. The action's Java code is bound to the name separately. */
    public StateBuilder<S, E, C> entry(String action) {
        return add(entry, Effect.Kind.DO, CallSite.name(action));
    }

    /** Binds an action to a name, and runs the action on entry. */
    public StateBuilder<S, E, C> entry(String name, Action<S, E, C> action) {
        declared.assembler.action(CallSite.name(name), action);
        return entry(name);
    }

    /**
     * Sets a data field to the value of an expression on entry. Consecutive assignments are all computed from the data
     * as it was before the first of them.
     */
    public StateBuilder<S, E, C> setOnEntry(String field, String expression) {
        entry.set(field, expression);
        latest = entry;
        return this;
    }

    /** Raises an event on entry. The event is queued for the same instance, to be taken later in the step. */
    public StateBuilder<S, E, C> raiseOnEntry(E event) {
        return add(entry, Effect.Kind.RAISE, declared.eventName(event));
    }

    /** Emits a message on entry. The message is handed over after the step commits. */
    public StateBuilder<S, E, C> emitOnEntry(String message) {
        return add(entry, Effect.Kind.EMIT, CallSite.name(message));
    }

    /** Runs the named action on exit. The action's Java code is bound to the name separately. */
    public StateBuilder<S, E, C> exit(String action) {
        return add(exit, Effect.Kind.DO, CallSite.name(action));
    }

    /** Binds an action to a name, and runs the action on exit. */
    public StateBuilder<S, E, C> exit(String name, Action<S, E, C> action) {
        declared.assembler.action(CallSite.name(name), action);
        return exit(name);
    }

    /**
     * Sets a data field to the value of an expression on exit. Consecutive assignments are all computed from the data
     * as it was before the first of them.
     */
    public StateBuilder<S, E, C> setOnExit(String field, String expression) {
        exit.set(field, expression);
        latest = exit;
        return this;
    }

    /** Raises an event on exit. The event is queued for the same instance, to be taken later in the step. */
    public StateBuilder<S, E, C> raiseOnExit(E event) {
        return add(exit, Effect.Kind.RAISE, declared.eventName(event));
    }

    /** Emits a message on exit. The message is handed over after the step commits. */
    public StateBuilder<S, E, C> emitOnExit(String message) {
        return add(exit, Effect.Kind.EMIT, CallSite.name(message));
    }

    /**
     * Gives a field to the event or the message of the previous call, as {@link TransitionBuilder#with} does.
     *
     * @throws IllegalStateException if the latest effect neither raises nor emits
     */
    public StateBuilder<S, E, C> with(String field, String expression) {
        latest.addToPayload(field, expression);
        return this;
    }

    /** Adds tags, which an instance has while this state is active. */
    public StateBuilder<S, E, C> tags(String... tags) {
        this.tags.addAll(Name.texts(CallSite.names(tags)));
        return this;
    }

    /**
     * Lists former names of this state, so that an instance which was stored under one of those names can still be
     * resumed or restored. A former name need not be a constant of the enum.
     */
    public StateBuilder<S, E, C> was(String... names) {
        was.addAll(CallSite.names(names));
        return this;
    }

    /** Silences the warnings about this state that have the given codes. */
    public StateBuilder<S, E, C> allow(String... codes) {
        allow.addAll(CallSite.names(codes));
        return this;
    }

    /** Sets a description for readers. The description has no effect on a run. */
    public StateBuilder<S, E, C> description(String description) {
        this.description = description;
        return this;
    }

    private StateBuilder<S, E, C> add(EffectListBuilder effects, Effect.Kind kind, Name effect) {
        effects.add(kind, effect);
        latest = effects;
        return this;
    }

    State build(Name declaredAs, List<State> nested, Limits limits, Findings findings) {
        ChildrenDeclaration started = childInstances == null ? null : childInstances.build(limits, findings);
        return State.builder(declaredAs)
                .description(description)
                .isFinal(isFinal)
                .accepting(accepting)
                .entry(entry.build(limits, findings))
                .exit(exit.build(limits, findings))
                .tags(List.copyOf(tags))
                .was(List.copyOf(was))
                .allow(List.copyOf(allow))
                .nesting(new Nesting(kind, List.copyOf(nested), initial, List.of()))
                .defer(List.copyOf(defer))
                .task(task == null ? null : task.build(limits, findings))
                .childInstances(started)
                .compensates(compensates)
                .partial(childInstances != null && started == null)
                .output(List.copyOf(output))
                .build();
    }
}
